package dev.orrery.inspector.internal.api;

import dev.orrery.inspector.internal.http.HttpReply;
import dev.orrery.inspector.internal.http.Rejection;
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
   * The state of one node.
   *
   * @param dimensions the names of the node's first dimensions, as of the last census
   * @param bytesSent the bytes that it has sent to the clock's node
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

  /** The report with up to {@code maxNames} dimensions for each node, or null with no cluster. */
  public static @Nullable ClusterReport of(SimulationHandle handle, long maxNames) {
    ShardBackend shards = handle.shards();
    if (shards.nodes().isEmpty()) {
      return null;
    }
    Map<String, List<DimensionMetrics>> held =
        handle.metrics.dimensions().stream()
            .collect(Collectors.groupingBy(metrics -> shards.nodeOf(metrics.ordinal)));
    return new ClusterReport(
        shards.recoveries(),
        shards.nodes().stream()
            .map(node -> describe(node, held.getOrDefault(node.name(), List.of()), maxNames))
            .toList());
  }

  public static Route route(SimulationHandle handle) {
    return Route.get(
        "/api/cluster",
        request -> {
          ClusterReport report = of(handle, Long.MAX_VALUE);
          if (report == null) {
            throw new Rejection(404, "this simulation is in one JVM; see orrery.cluster.seeds");
          }
          return HttpReply.json(report);
        });
  }

  private static Node describe(ShardBackend.Node node, List<DimensionMetrics> held, long maxNames) {
    return new Node(
        node.name(),
        node.address(),
        node.hasClock(),
        node.isReachable(),
        node.dimensions(),
        held.stream().mapToLong(metrics -> metrics.size().entities()).sum(),
        RuntimeRoutes.millis(node.workNanos()),
        node.bytesSent(),
        node.bytesReceived(),
        held.stream().limit(maxNames).map(DimensionMetrics::name).toList());
  }
}
