package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.node.Node;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.cluster.internal.transport.Transport;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.clock.ShardBackend;
import dev.orrery.runtime.internal.clock.ShardExecutor;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.javadsl.ActorContext;

/** What the leader sees of its nodes, for its clock, the inspector and the watchdog. */
final class RemoteBackend implements ShardBackend {
  /** How many listeners want an event for each teleport, which costs the nodes' reports the ids. */
  final AtomicInteger teleportListeners = new AtomicInteger();

  private final RemoteShards shards;
  private final Nodes nodes;
  private final NodeContext context;
  private final SimulationMetrics metrics;
  private final long recoveries;
  private final Map<Integer, ToClock.Heartbeat> heartbeats = new ConcurrentHashMap<>();
  private final Map<Integer, Long> workNanos = new ConcurrentHashMap<>();

  RemoteBackend(
      RemoteShards shards, NodeContext context, SimulationMetrics metrics, long recoveries) {
    this.shards = shards;
    this.context = context;
    this.metrics = metrics;
    this.recoveries = recoveries;
    nodes = shards.nodes;
    metrics.mirror(List.of());
  }

  void take(NodeId from, ToClock.Heartbeat heartbeat) {
    nodes.numberOf(from).ifPresent(node -> heartbeats.put(node, heartbeat));
  }

  void addWork(int node, long nanos) {
    workNanos.merge(node, nanos, Long::sum);
  }

  @Override
  public ShardExecutor executor(ActorContext<?> clockContext, Consumer<ShardExecutor.Reply> clock) {
    return new RemoteExecutor(shards, this, clock);
  }

  @Override
  public List<LaneLoad> lanes() {
    Map<String, LaneLoad> lanes = new LinkedHashMap<>();
    lastHeartbeats()
        .flatMap(heartbeat -> heartbeat.lanes().stream())
        .forEach(lane -> lanes.merge(lane.lane(), lane, LaneLoad::plus));
    return List.copyOf(lanes.values());
  }

  @Override
  public void takeCensus() {
    metrics.mirror(
        nodes.callAll(node -> new ToShard.Census()).stream().flatMap(List::stream).toList());
  }

  @Override
  public boolean sharesPages() {
    return false;
  }

  @Override
  public List<Stall> reportedStalls() {
    return lastHeartbeats().<Stall>flatMap(heartbeat -> heartbeat.stalls().stream()).toList();
  }

  @Override
  public List<Node> nodes() {
    return nodes.present().stream().map(this::describe).toList();
  }

  @Override
  public String nodeOf(int ordinal) {
    return nodes.placement.find(ordinal).map(node -> nodes.all().get(node).name()).orElse("");
  }

  @Override
  public long recoveries() {
    return recoveries;
  }

  private Stream<ToClock.Heartbeat> lastHeartbeats() {
    return nodes.present().stream().flatMap(node -> Stream.ofNullable(heartbeats.get(node)));
  }

  private Node describe(int number) {
    Update.Member node = nodes.all().get(number);
    Transport transport = context.transport();
    return new Node(
        node.name(),
        node.id().address(),
        node.id().equals(transport.self),
        context.network().isReachable(node.id()),
        nodes.placement.countOn(number),
        workNanos.getOrDefault(number, 0L),
        transport.bytesReceivedFrom(node.id()),
        transport.bytesSentTo(node.id()));
  }
}
