package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.cluster.internal.transport.Transport;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.ShardMonitor;
import dev.orrery.runtime.internal.metrics.TickTrace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.pekko.actor.ActorRef;

/** What the clock sees of its nodes, for the inspector and the watchdog. */
final class ClusterMonitor implements ShardMonitor {
  final AtomicInteger listenersForTrips = new AtomicInteger();

  private final Nodes nodes;
  private final NodeContext premises;
  private final LongSupplier recoveries;
  private final Map<Integer, ToClock.Pulse> pulses = new ConcurrentSkipListMap<>();
  private final Map<Integer, Long> workNanos = new ConcurrentHashMap<>();
  private Phase lastPhase = new Phase(List.of(), 0);

  ClusterMonitor(Nodes nodes, NodeContext premises, LongSupplier recoveries) {
    this.nodes = nodes;
    this.premises = premises;
    this.recoveries = recoveries;
  }

  boolean hasListenerForTrips() {
    return listenersForTrips.get() > 0;
  }

  void take(ActorRef from, ToClock.Pulse pulse) {
    nodes.numberOf(from).ifPresent(node -> pulses.put(node, pulse));
  }

  void notePhase(List<Integer> asked, List<Reply.Performed> acks, long nanos) {
    long slowest = 0;
    List<TickTrace.Work> tasks = new ArrayList<>(0);
    for (int i = 0; i < acks.size(); i++) {
      workNanos.merge(asked.get(i), acks.get(i).nanos(), Long::sum);
      slowest = Math.max(slowest, acks.get(i).nanos());
      tasks.addAll(acks.get(i).notes().longest());
    }
    tasks.sort(Comparator.comparingLong(task -> task.from() - task.to()));
    lastPhase =
        new Phase(
            tasks.subList(0, Math.min(tasks.size(), TickTrace.MAX_TASKS)),
            Math.max(0, nanos - slowest));
  }

  @Override
  public List<ShardMonitor.Node> nodes() {
    return nodes.present().stream().map(this::describe).toList();
  }

  @Override
  public String nodeOf(int ordinal) {
    return nodes.placement.find(ordinal).map(node -> nodes.all().get(node).name()).orElse("");
  }

  @Override
  public long recoveries() {
    return recoveries.getAsLong();
  }

  @Override
  public List<Stall> stalls() {
    return currentPulses().<Stall>flatMap(pulse -> pulse.stalls().stream()).toList();
  }

  @Override
  public List<LaneLoad> lanes() {
    Map<String, LaneLoad> lanes = new LinkedHashMap<>();
    currentPulses()
        .flatMap(pulse -> pulse.lanes().stream())
        .forEach(lane -> lanes.merge(lane.lane(), lane, LaneLoad::plus));
    return List.copyOf(lanes.values());
  }

  @Override
  public Phase lastPhase() {
    return lastPhase;
  }

  @Override
  public List<ShardMonitor.Figures> census() {
    return nodes.askAll(new ToShard.Census()).stream()
        .flatMap(reply -> ((Reply.Counted) reply).figures().stream())
        .toList();
  }

  private Stream<ToClock.Pulse> currentPulses() {
    return nodes.present().stream().flatMap(node -> Stream.ofNullable(pulses.get(node)));
  }

  private ShardMonitor.Node describe(int number) {
    Update.Member node = nodes.all().get(number);
    Transport exchange = premises.exchange();
    boolean isHere = node.door().equals(exchange.door);
    return new ShardMonitor.Node(
        node.name(),
        (isHere ? premises.system().address() : node.door().path().address())
            .hostPort()
            .replaceFirst(".*@", ""),
        isHere,
        premises.members().isReachable(node.door()),
        nodes.placement.countOn(number),
        workNanos.getOrDefault(number, 0L),
        exchange.bytesReceivedFrom(node.door()),
        exchange.bytesSentTo(node.door()));
  }
}
