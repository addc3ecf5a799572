package dev.orrery.samples.launcher;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts launchers in JVMs of their own, and ends those that a test leaves. */
final class Launches implements AfterEachCallback {
  private final List<Jvm> started = new CopyOnWriteArrayList<>();

  /** It polls often, so that a kill lands close to the moment that was waited for. */
  static ConditionFactory soon() {
    return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(1));
  }

  /** The output goes to files in the folder. The JVM is set to start quickly. */
  Jvm start(Path folder, String words, Object... more) throws IOException {
    List<String> options = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");
    Jvm jvm = Jvm.start(folder, options, Launcher.class, Result.arguments(words, more));
    started.add(jvm);
    return jvm;
  }

  @Override
  public void afterEach(ExtensionContext context) throws InterruptedException {
    for (Jvm jvm : started) {
      jvm.kill();
    }
  }
}
