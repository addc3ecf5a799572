package dev.orrery.inspector.internal.metrics;

import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.metrics.ShardMonitor;
import dev.orrery.runtime.internal.metrics.TickTrace;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.ToDoubleFunction;

/** The meters that only a cluster has. */
final class ClusterMeters implements Observer {
  static final String NODE = "cluster_node";

  private final ShardMonitor shards;
  private final DoubleAdder network;
  private final MeterGroups<String> nodes;

  ClusterMeters(Meters meters, ShardMonitor shards) {
    this.shards = shards;
    network = meters.counter(Metric.TICK_NETWORK);
    meters.total(Metric.CLUSTER_RECOVERIES, shards::recoveries);
    nodes =
        new MeterGroups<>(
            meters,
            (name, own) -> {
              own.gauge(
                  Metric.NODE_REACHABLE,
                  () -> read(name, node -> node.isReachable() ? 1 : 0),
                  NODE,
                  name);
              own.gauge(
                  Metric.NODE_DIMENSIONS,
                  () -> read(name, ShardMonitor.Node::dimensions),
                  NODE,
                  name);
              own.total(
                  Metric.NODE_WORK,
                  () -> read(name, node -> Meters.seconds(node.workNanos())),
                  NODE,
                  name);
              own.total(
                  Metric.NODE_SENT, () -> read(name, ShardMonitor.Node::bytesSent), NODE, name);
              own.total(
                  Metric.NODE_RECEIVED,
                  () -> read(name, ShardMonitor.Node::bytesReceived),
                  NODE,
                  name);
            });
  }

  @Override
  public void tickEnded(TickTrace trace) {
    network.add(Meters.seconds(trace.networkNanos()));
  }

  void refresh() {
    nodes.keepOnly(shards.nodes().stream().map(ShardMonitor.Node::name).toList());
  }

  void close() {
    nodes.keepOnly(List.of());
  }

  private double read(String name, ToDoubleFunction<ShardMonitor.Node> part) {
    return shards.nodes().stream().filter(node -> node.name().equals(name)).mapToDouble(part).sum();
  }
}
