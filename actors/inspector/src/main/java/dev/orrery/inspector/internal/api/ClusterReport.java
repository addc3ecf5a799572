package dev.orrery.inspector.internal.api;

import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Reply;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.runtime.internal.clock.ShardBackend;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The nodes of a cluster, and what each holds. It does not wait for the world. */
public record ClusterReport(long recoveries, List<Node> nodes) {
  /**
   * One node.
   *
   * @param dimensions the names of the first of them, as of the last census
   * @param bytesSent to the clock's node
   */
  public record Node(
      String name,
      String address,
      boolean hasClock,
      boolean reachable,
      int dimensionCount,
      long entities,
      double workMillis,
      long bytesSent,
      long bytesReceived,
      List<String> dimensions) {}

  /** Null unless the simulation is a cluster's. */
  public static @Nullable ClusterReport of(SimulationHandle window, long maxNames) {
    ShardBackend shards = window.shards();
    if (shards.nodes().isEmpty()) {
      return null;
    }
    Map<String, List<DimensionMetrics>> held =
        window.watch.dimensions().stream()
            .collect(Collectors.groupingBy(tally -> shards.nodeOf(tally.ordinal)));
    return new ClusterReport(
        shards.recoveries(),
        shards.nodes().stream()
            .map(node -> describe(node, held.getOrDefault(node.name(), List.of()), maxNames))
            .toList());
  }

  public static Route route(SimulationHandle window) {
    return Route.get(
        "/api/cluster",
        request -> {
          ClusterReport report = of(window, Long.MAX_VALUE);
          if (report == null) {
            throw new Rejection(404, "this simulation is in one JVM; see orrery.cluster.seeds");
          }
          return Reply.json(report);
        });
  }

  private static Node describe(ShardBackend.Node node, List<DimensionMetrics> held, long maxNames) {
    return new Node(
        node.name(),
        node.address(),
        node.hasClock(),
        node.isReachable(),
        node.dimensions(),
        held.stream().mapToLong(tally -> tally.size().entities()).sum(),
        RuntimeRoutes.millis(node.workNanos()),
        node.bytesSent(),
        node.bytesReceived(),
        held.stream().limit(maxNames).map(DimensionMetrics::name).toList());
  }
}
