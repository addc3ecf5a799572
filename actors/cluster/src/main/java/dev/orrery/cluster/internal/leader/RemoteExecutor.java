package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.NodeReport;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import dev.orrery.runtime.internal.clock.ShardExecutor;
import dev.orrery.runtime.internal.metrics.RoundTrace;
import dev.orrery.runtime.internal.metrics.TickTrace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Has the nodes perform a phase: one message to each, and one report from each. */
final class RemoteExecutor implements ShardExecutor {
  private final RemoteShards shards;
  private final Nodes nodes;
  private final RemoteBackend backend;
  private final Consumer<Reply> clock;

  /** How many parcels of travellers, and of rejections, each node is due in this tick. */
  private final Map<Integer, Integer> arrivals = new TreeMap<>();

  private final Map<Integer, Integer> returns = new TreeMap<>();
  private ToShard.Detail detail = ToShard.Detail.TOTALS;
  private long startNanos;
  private List<NodeReport> last = List.of();

  /** The nodes that were asked have all answered, or one has failed. */
  private record Answered(
      ShardTask.Phase phase, List<Integer> asked, CompletableFuture<List<NodeReport>> reports)
      implements Reply {}

  RemoteExecutor(RemoteShards shards, RemoteBackend backend, Consumer<Reply> clock) {
    this.shards = shards;
    this.backend = backend;
    this.clock = clock;
    nodes = shards.nodes;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A failure is in the reply.
  public void start(ShardTask task) {
    Map<Integer, List<ShardTask.Assignment>> tasks = new TreeMap<>();
    for (ShardTask.Assignment own : task.tasks()) {
      tasks
          .computeIfAbsent(nodes.placement.nodeOf(own.ordinal()), unused -> new ArrayList<>())
          .add(own);
    }
    if (task.phase() == ShardTask.Phase.TICK) {
      arrivals.clear();
      returns.clear();
      detail = detailWanted();
    }
    Map<Integer, Integer> due =
        switch (task.phase()) {
          case ARRIVE -> arrivals;
          case RETURN -> returns;
          default -> Map.of();
        };
    List<Integer> asked =
        task.phase() == ShardTask.Phase.TICK
            ? nodes.present()
            : List.copyOf((task.phase().isInTick() ? due : tasks).keySet());
    startNanos = System.nanoTime();
    CompletableFuture<List<NodeReport>> reports =
        nodes.askEach(
            asked,
            node ->
                new ToShard.Perform(
                    new ShardTask(task.phase(), task.tick(), tasks.getOrDefault(node, List.of())),
                    due.getOrDefault(node, 0),
                    detail));
    reports.whenComplete(
        (done, thrown) -> clock.accept(new Answered(task.phase(), asked, reports)));
  }

  @Override
  public ShardReport take(Reply reply) {
    Answered answered = (Answered) reply;
    last = nodes.await(answered.reports);
    if (answered.phase == ShardTask.Phase.TICK) {
      shards.anySpansNodes = last.stream().anyMatch(NodeReport::isSpanned);
    }
    for (int i = 0; i < last.size(); i++) {
      NodeReport report = last.get(i);
      int node = answered.asked.get(i);
      Arrays.stream(report.arrivalsAt()).forEach(to -> arrivals.merge(to, 1, Integer::sum));
      Arrays.stream(report.returnsAt()).forEach(to -> returns.merge(to, 1, Integer::sum));
      shards.noteJobs(node, report.jobsReady());
      shards.take(report.notes());
      backend.addWork(node, answered.phase.isInTick() ? report.nanos() : 0);
    }
    return NodeReport.merge(answered.phase, last);
  }

  @Override
  public RoundTrace trace() {
    long workNanos = last.stream().mapToLong(NodeReport::nanos).max().orElse(0);
    long networkNanos = Math.max(0, System.nanoTime() - startNanos - workNanos);
    List<RoundTrace> traces =
        last.stream().flatMap(report -> Stream.ofNullable(report.trace())).toList();
    RoundTrace slowest =
        traces.stream()
            .max(Comparator.comparingLong(RoundTrace::slowestNanos))
            .orElse(RoundTrace.NONE);
    // The nodes' clocks are not ours, so half of the network's time is taken to come first.
    return new RoundTrace(
        startNanos + networkNanos / 2,
        traces.stream()
            .flatMap(trace -> trace.longest().stream())
            .sorted(Comparator.comparingLong(task -> task.from() - task.to()))
            .limit(TickTrace.MAX_TASKS)
            .toList(),
        slowest.slowest(),
        slowest.slowestNanos(),
        networkNanos);
  }

  /** A replay's events are kept for listeners that have yet to come. */
  private ToShard.Detail detailWanted() {
    if (backend.teleportListeners.get() > 0 || shards.world.jobs().limiter.isReplaying()) {
      return ToShard.Detail.ENTITIES;
    }
    return shards.world.probes().probe == null ? ToShard.Detail.TOTALS : ToShard.Detail.BATCHES;
  }
}
