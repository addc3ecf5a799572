package dev.orrery.inspector.internal.metrics;

import dev.orrery.inspector.internal.metrics.Meters.MeterGroups;
import dev.orrery.runtime.internal.clock.ShardBackend;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.metrics.TickTrace;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;

/** The meters that only a cluster has. */
final class ClusterMeters implements Observer {
  static final String NODE = "cluster_node";

  private final ShardBackend shards;
  private final DoubleAdder network;
  private final MeterGroups<String> nodes;

  ClusterMeters(Meters meters, ShardBackend shards) {
    this.shards = shards;
    network = meters.counter(Metric.TICK_NETWORK);
    meters.total(Metric.CLUSTER_RECOVERIES, shards::recoveries);
    nodes = new MeterGroups<>(meters, this::addNode);
  }

  private void addNode(String name, Meters group) {
    String[] label = {NODE, name};
    group.gauge(Metric.NODE_REACHABLE, of(name, node -> node.isReachable() ? 1 : 0), label);
    group.gauge(Metric.NODE_DIMENSIONS, of(name, ShardBackend.Node::dimensions), label);
    group.total(Metric.NODE_WORK, of(name, node -> Meters.seconds(node.workNanos())), label);
    group.total(Metric.NODE_SENT, of(name, ShardBackend.Node::bytesSent), label);
    group.total(Metric.NODE_RECEIVED, of(name, ShardBackend.Node::bytesReceived), label);
  }

  @Override
  public void tickEnded(TickTrace trace) {
    network.add(Meters.seconds(trace.networkNanos()));
  }

  void refresh() {
    nodes.keepOnly(shards.nodes().stream().map(ShardBackend.Node::name).toList());
  }

  void close() {
    nodes.keepOnly(List.of());
  }

  private DoubleSupplier of(String name, ToDoubleFunction<ShardBackend.Node> part) {
    return () ->
        shards.nodes().stream().filter(node -> node.name().equals(name)).mapToDouble(part).sum();
  }
}
