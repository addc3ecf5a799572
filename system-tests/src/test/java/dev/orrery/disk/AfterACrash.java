package dev.orrery.disk;

import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder of its own, as a crash has left it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AfterACrash {
  @AutoClose
  final SimulationRuntime runtime = SimulationRuntime.create(Settings.builder().threads(1).build());

  Path temp;
  CrashedFolder folder;

  @BeforeEach
  void crash(@TempDir Path own) throws IOException {
    temp = own;
    folder = new CrashedFolder(runtime, temp.resolve("saves"), 1);
  }
}
