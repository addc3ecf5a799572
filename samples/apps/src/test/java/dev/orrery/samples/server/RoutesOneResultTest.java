package dev.orrery.samples.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.testing.Determinism;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bots start searches all the time, and the hash must not depend on where or when those run. */
class RoutesOneResultTest {
  private static final int LAST_TICK = 150;

  @TempDir Path root;

  private static Model model() {
    return new Server(30).model();
  }

  private static Settings.Builder on(int threads) {
    return Settings.builder()
        .seed(1)
        .tickRate(0)
        .threads(threads)
        .set("orrery.lua.workers", String.valueOf(threads));
  }

  private static Snapshot finish(Settings.Builder settings) {
    try (Simulation server = Simulation.start(model(), settings.build())) {
      server.step(LAST_TICK - server.tick());
      return server.snapshot();
    }
  }

  private static void runIntoASearch(Simulation server) {
    server.runUntil(world -> world.pendingJobs() > 1 || world.tick() == LAST_TICK);
    assertThat(server.tick()).isLessThan(LAST_TICK);
  }

  private static boolean hasARoute(WorldView world) {
    return world.dimensions().stream()
        .flatMap(dim -> dim.all(Players.PLAYER).stream())
        .anyMatch(player -> !player.get(Routes.ROUTE).steps().isEmpty());
  }

  @Test
  void oneAndFourWorkersAndASaveWithSearchesInFlightGiveOneHash() {
    Snapshot unbroken = finish(on(1));
    try (Simulation first = Simulation.start(model(), on(4).saveFolder(root).build())) {
      runIntoASearch(first);
    }

    assertThat(hasARoute(unbroken)).isTrue();
    assertThat(finish(on(4)).stateHash()).isEqualTo(unbroken.stateHash());
    assertThat(finish(on(2).saveFolder(root)).stateHash()).isEqualTo(unbroken.stateHash());
  }

  @Test
  void restoreAtAnyTickChangesNothing() {
    Determinism.of(model()).assertSurvivesRestores(20, RoutesOneResultTest::model);
  }

  @Test
  void replayOfTheJournalGivesTheOriginalsHash() throws IOException {
    Path saves = root.resolve("saves");
    Path crashed = root.resolve("crashed");
    Settings settings = on(4).saveFolder(saves).journal(SaveSettings.Journal.ON).build();
    String original;
    try (Simulation server = Simulation.start(model(), settings)) {
      server.execute(new ConsoleLine("join p-1"));
      server.execute(new ConsoleLine("wall add overworld 3 -1 3 9"));
      server.send(Sessions.idOf(server.snapshot(), "p-1"), new Players.Walk(new Point(6, 0)));
      server.step(20);
      runIntoASearch(server);
      // A command is answered once the journal is durable up to it.
      server.execute(new ConsoleLine("say goodbye"));
      server.awaitSaves();
      original = server.snapshot().stateHash();
      try (Stream<Path> files = Files.walk(saves)) {
        for (Path file : files.toList()) {
          Files.copy(file, crashed.resolve(saves.relativize(file)));
        }
      }
    }

    Settings again = on(1).saveFolder(crashed).journal(SaveSettings.Journal.ON).build();
    try (Simulation replayed = Simulation.start(model(), again)) {
      assertThat(hasARoute(replayed.snapshot())).isTrue();
      assertThat(replayed.snapshot().stateHash()).isEqualTo(original);
    }
  }
}
