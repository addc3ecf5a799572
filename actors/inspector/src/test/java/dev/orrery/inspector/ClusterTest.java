package dev.orrery.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.runtime.internal.clock.ShardBackend;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The inspector on a cluster's clock. */
class ClusterTest {
  private static final String AWAY = "{cluster_node='<b>away</b>'}";

  @Test
  void showsTheNodesWhatTheyHoldAndTheNetworksShareOfATick() throws IOException {
    try (TwoNodes nodes = new TwoNodes(TwoNodes.rooms(4, true))) {
      nodes.other.step(10);

      await()
          .untilAsserted(
              () ->
                  assertThat(nodes.home.scrape())
                      .containsEntry("orrery_entities", 4.0)
                      .containsEntry("orrery_node_dimensions" + AWAY, 2.0)
                      .containsEntry("orrery_node_reachable" + AWAY, 1.0)
                      .containsEntry("orrery_teleports_total{outcome='arrived'}", 40.0)
                      .containsEntry(
                          "orrery_hook_calls_total{dimension='room-1',hook='onTick \\'walk\\''}",
                          10.0));
      Map<String, Double> series = nodes.home.scrape();
      assertThat(series.get("orrery_tick_network_seconds_total"))
          .isPositive()
          .isLessThan(series.get("orrery_tick_duration_seconds_sum"));
      assertThat(nodes.home.json("/api/cluster"))
          .contains("'name':'home'", "'hasClock':true", "'dimensions':['room-1','room-3']");
      // The figures are those of the last census, and so must be divided by the ticks up to that.
      nodes.other.step(1);
      assertThat(nodes.home.json("/view/status"))
          .containsPattern("'dimension':'room-1','hook':'onTick [^}]*'calls':1(\\.0)?}");
      nodes.other.step(3);
      assertThat(nodes.home.json("/api/entity?id=1:1")).contains("room-3");

      String manual =
          Files.readString(Path.of(System.getProperty("project.root"), "docs", "cluster.md"));
      assertThat(
              Pattern.compile("(?m)(?<=^\\| `)orrery_\\w+")
                  .matcher(manual)
                  .results()
                  .map(MatchResult::group))
          .containsExactlyInAnyOrderElementsOf(
              series.keySet().stream()
                  .map(name -> name.replaceAll("\\{.*", ""))
                  .filter(name -> name.matches("orrery_(node|cluster|tick_network)_.*"))
                  .distinct()
                  .toList());
      assertThat(Inspector.of(nodes.other)).isEmpty();
      assertThatThrownBy(() -> Inspector.serve(nodes.other, 0))
          .hasMessageContaining("does not have the clock");
    }
  }

  @Test
  void theClocksTrafficDoesNotGrowWithTheDimensions() {
    // The far node has 500 more. The margin is for the status, which goes out by time and not by
    // tick.
    assertThat(bytesOfATick(1000) - bytesOfATick(2)).isLessThan(250);
  }

  /** With nobody watching, as an inspector's census does grow with them. */
  private static double bytesOfATick(int rooms) {
    try (TwoNodes nodes = new TwoNodes(TwoNodes.rooms(rooms, false))) {
      nodes.home.inspector.close();
      nodes.home.simulation.step();
      ShardBackend cluster = SimulationHandle.of(nodes.home.simulation).shards();
      LongSupplier bytes =
          () ->
              cluster.nodes().stream()
                  .mapToLong(node -> node.bytesSent() + node.bytesReceived())
                  .sum();
      long before = bytes.getAsLong();
      nodes.home.simulation.step(300);
      return (bytes.getAsLong() - before) / 300.0;
    }
  }
}
