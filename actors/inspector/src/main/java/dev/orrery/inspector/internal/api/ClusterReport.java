package dev.orrery.inspector.internal.api;

import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Reply;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.runtime.internal.host.Window;
import dev.orrery.runtime.internal.watch.Afar;
import dev.orrery.runtime.internal.watch.DimensionTally;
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
  public static @Nullable ClusterReport of(Window window, long maxNames) {
    Afar afar = window.watch.afar();
    if (afar == null) {
      return null;
    }
    Map<String, List<DimensionTally>> held =
        window.watch.dimensions().stream()
            .collect(Collectors.groupingBy(tally -> afar.nodeOf(tally.ordinal)));
    return new ClusterReport(
        afar.recoveries(),
        afar.nodes().stream()
            .map(node -> describe(node, held.getOrDefault(node.name(), List.of()), maxNames))
            .toList());
  }

  public static Route route(Window window) {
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

  private static Node describe(Afar.Node node, List<DimensionTally> held, long maxNames) {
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
        held.stream().limit(maxNames).map(DimensionTally::name).toList());
  }
}
