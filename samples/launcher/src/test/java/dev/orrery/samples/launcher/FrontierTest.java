package dev.orrery.samples.launcher;

import static dev.orrery.samples.launcher.Launches.soon;
import static dev.orrery.samples.launcher.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.orrery.persistence.Saves;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class FrontierTest {
  @RegisterExtension final Launches launches = new Launches();
  @TempDir Path folder;
  @TempDir Path saves;

  private long newestTick() {
    try (Saves store = Saves.in(saves)) {
      return store.numbers().stream().max(Long::compare).map(n -> store.info(n).tick()).orElse(0L);
    }
  }

  @Test
  void threeTimesTheHeapInTerrainGivesTheWorldOfALargeHeap() throws Exception {
    String words = "frontier --json --terrain-mb 150";
    List<String> options = List.of("-XX:TieredStopAtLevel=1", "-Xmx48m");
    Jvm small = Jvm.start(folder, options, Launcher.class, Result.arguments(words));
    Config large = run(words).json();

    assertThat(small.awaitExit()).isZero();
    Config end = ConfigFactory.parseString(small.out());
    assertThat(end.getString("stateHash")).isEqualTo(large.getString("stateHash"));
    assertThat(end.getDouble("results.terrainMb")).isBetween(150.0, 160.0);
    assertThat(end.getInt("results.digsLost")).isZero();
  }

  @Test
  void killsAmidEvictionsChangeNothing() throws Exception {
    String words = "frontier --json --terrain-mb 40 --ticks 256 ";
    String paged = words + "--set orrery.paging.memory=1MiB --save-every 20 ";
    for (int tick : List.of(20, 80, 160)) {
      Jvm jvm = launches.start(folder, paged + "--tick-rate 100 --save-dir", saves);
      soon().ignoreExceptions().until(() -> newestTick() >= tick);
      jvm.kill();
    }

    Config end = run(paged + "--save-dir", saves).json();
    assertThat(end.getLong("restoredTick")).isGreaterThanOrEqualTo(160);
    assertThat(end.getString("stateHash")).isEqualTo(run(words).json().getString("stateHash"));
    assertThat(end.getInt("results.digsLost")).isZero();
    assertThat(run("saves verify", saves).status()).isZero();
  }

  @Test
  void aDistanceThatCannotBeIsRefused() {
    run("frontier --terrain-mb -1").assertFailed(2, "--terrain-mb", "-1");
  }
}
