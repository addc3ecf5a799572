package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import dev.orrery.LocalSimulation;
import dev.orrery.samples.Caravans;
import dev.orrery.samples.Fleet;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Samples as several JVMs on loopback. */
class NodesOptionTest {
  private static final String PORTALS =
      "portals --entities 2000 --teleport-chance 0.02 --terrain-mb 1 --json";

  @RegisterExtension final Launches launches = new Launches();
  @TempDir Path folder;

  @Test
  void zonesHaveTheSameHashOnAClusterAndAfterItsSave() throws Exception {
    String app = "wolfsheep --size large --zone-size 10 --json";
    Result spread =
        launches.start(folder, app, "--ticks", 10, "--save-dir", "w", "--nodes", 2).result();

    assertThat(spread.status()).as(spread.err()).isZero();
    assertThat(
            Result.run(app, "--ticks", 20, "--save-dir", folder.resolve("w"))
                .json()
                .getString("stateHash"))
        .isEqualTo(Result.run(app, "--ticks", 20).json().getString("stateHash"));
  }

  @Test
  void portalsHasOneHashOnOneTwoAndThreeNodesAndEachGoesOnFromTheSaveOfTheLast() throws Exception {
    for (int nodes = 3; nodes >= 1; nodes--) {
      int ticks = 20 * (4 - nodes);
      Config alone =
          Result.run(PORTALS, "--ticks", ticks, "--save-dir", folder.resolve("alone")).json();
      Result result =
          launches
              .start(folder, PORTALS, "--ticks", ticks, "--save-dir", "spread", "--nodes", nodes)
              .result();

      assertThat(result.status()).as(result.err()).isZero();
      assertThat(result.err())
          .contains("has the clock of " + nodes + " node")
          .doesNotContain("ERROR");
      assertThat(result.out()).hasLineCount(1);
      for (String member :
          List.of("tick", "stateHash", "entities", "teleports", "results", "saves.committed")) {
        assertThat(result.json().getValue(member))
            .as("%s on %s nodes", member, nodes)
            .isEqualTo(alone.getValue(member));
      }
    }
  }

  @Test
  void theOtherJvmsEndWithTheFirstHoweverThatEnds() throws Exception {
    Jvm first = launches.start(folder, PORTALS + " --ticks 1000000 --tick-rate 20 --nodes 2");
    Launches.soon().until(() -> first.err().contains("has the clock of 2 nodes"));
    List<ProcessHandle> others = first.process().children().toList();
    first.kill();

    assertThat(others).hasSize(1);
    Launches.soon()
        .until(
            () ->
                others.stream()
                    .noneMatch(other -> other.isAlive() && other.info().command().isPresent()));
  }

  @Test
  void theProgramOfTheManualRunsOnTwoNodes() throws Exception {
    String seed = "127.0.0.1:" + (30_000 + ProcessHandle.current().pid() % 2000);
    List<String> both =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Dorrery.cluster.seeds=" + seed,
            "-Dorrery.cluster.nodes=2");
    Jvm driver =
        Jvm.start(
            folder,
            Stream.concat(both.stream(), Stream.of("-Dorrery.cluster.address=" + seed)).toList(),
            Fleet.class,
            "30");
    Jvm lender =
        Jvm.start(
            folder,
            Stream.concat(both.stream(), Stream.of("-Dorrery.cluster.address=127.0.0.1:0"))
                .toList(),
            Fleet.class);
    try (LocalSimulation alone = LocalSimulation.start(Caravans.model())) {
      alone.step(30);
      assertThat(driver.result().out())
          .startsWith(alone.snapshot().stateHash() + " on {" + seed + "=[");
    } finally {
      assertThat(lender.awaitExit()).isZero();
    }
  }

  @Test
  void optionsThatMakeNoClusterAreMisuse() {
    Result.run("portals --nodes 0").assertFailed(2, "--nodes must be from 1 to 64");
    Result.run("portals --lend").assertFailed(2, "--lend needs a cluster");
    Result.run("portals --nodes 2 --set orrery.cluster.seeds=127.0.0.1:25520")
        .assertFailed(2, "a cluster of its own");
    Result.run("portals --set orrery.cluster.seeds=192.0.2.1:25520").assertFailed(2, "mutual TLS");
  }
}
