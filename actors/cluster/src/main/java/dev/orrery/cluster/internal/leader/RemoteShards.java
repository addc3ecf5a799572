package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.NodeReport;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.transport.MessageCodec;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.dimension.Task.Report;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.shard.Shards.LocationHints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * A cluster's shards, as its boundary reaches them. Each call waits for the nodes that it needs.
 *
 * <p>A command has a log on each node that it has changed. The leader's own log has a step for each
 * part there, so undoing or committing it does the same to them.
 */
final class RemoteShards implements Shards {
  final Nodes nodes;
  final WorldEnvironment world;

  /** As of the last tick. */
  boolean anySpansNodes;

  private final Runnable wake;
  private final Runnable onAbandon;
  private final LocationHints hints = new LocationHints();

  /** How many parts the command under way has on each node. */
  private final Map<Integer, Integer> parts = new HashMap<>();

  /**
   * The nodes that may lack jobs for the next tick, each with the question if it has been asked.
   */
  private final Map<Integer, Optional<CompletableFuture<Boolean>>> unready = new TreeMap<>();

  RemoteShards(Nodes nodes, WorldEnvironment world, Runnable wake, Runnable onAbandon) {
    this.nodes = nodes;
    this.world = world;
    this.wake = wake;
    this.onAbandon = onAbandon;
  }

  @Override
  public <R> R ask(int ordinal, ShardRequest<R> request) {
    R answer = nodes.call(nodes.placement.nodeOf(ordinal), new ToShard.Ask<>(request));
    if (request instanceof ShardRequest.Retire) {
      nodes.placement.remove(ordinal);
    }
    return answer;
  }

  @Override
  public <R> List<R> askAll(ShardRequest<R> request) {
    if (request instanceof ShardRequest.LaunchJobs) {
      nodes.present().forEach(node -> noteJobs(node, false));
    } else if (request instanceof ShardRequest.Freeze freeze) {
      requireRoomFor(source().bytes(freeze.scope()));
    }
    return nodes.callAll(node -> new ToShard.Ask<>(request));
  }

  @Override
  @SuppressWarnings("unchecked") // The change says what its answer is.
  public <R> R change(int ordinal, ShardRequest.Change<R> change, UndoLog undo) {
    if (change instanceof ShardRequest.Add add) {
      undo.onRollback(() -> nodes.placement.remove(ordinal));
      nodes.placement.put(ordinal, nodes.placement.choose(add.name(), -1));
    }
    int node = nodes.placement.nodeOf(ordinal);
    addPart(node, undo);
    ToShard.Changed done = nodes.call(node, new ToShard.Change(ordinal, change, world.draws()));
    world.countDraws(done.draws(), undo);
    if (done.hasJobs()) {
      noteJobs(node, false);
    }
    take(done.notes());
    MessageCodec codec = nodes.channel.transport.codec;
    Object answer = Objects.requireNonNull(codec.bind(done.answer(), Message.answerTypeOf(change)));
    if (change instanceof ShardRequest.RunTask run && run.task() instanceof Task.Work work) {
      Report report = (Report) answer;
      answer = report.withAnswer(codec.bind(report.answer(), work.answerType()));
    }
    return (R) answer;
  }

  @Override
  public <R> List<R> distribute(
      SortedMap<Integer, String> names, Function<int[], ShardRequest<R>> requestFor) {
    return place(names, ordinals -> new ToShard.Ask<>(requestFor.apply(ordinals)));
  }

  /** Places the dimensions of a world that starts, and sends each node a message about its own. */
  <R> List<R> place(SortedMap<Integer, String> names, Function<int[], Message<R>> messageFor) {
    Map<Integer, int[]> byNode = nodes.placement.spread(names);
    return nodes.await(
        nodes.askEach(
            List.copyOf(byNode.keySet()),
            node -> messageFor.apply(Objects.requireNonNull(byNode.get(node)))));
  }

  @Override
  public int holderOf(long id) {
    Optional<Integer> likely = nodes.placement.find(hints.likelyHolderOf(id));
    int holder = locate(id, likely.stream().toList());
    if (holder == NOWHERE) {
      holder =
          locate(
              id,
              nodes.present().stream().filter(node -> !likely.equals(Optional.of(node))).toList());
    }
    if (holder != NOWHERE) {
      hints.put(id, holder);
    }
    return holder;
  }

  /** Most often the nodes' last reports have said so already. */
  @Override
  public boolean areJobsReadyFor(long tick) {
    if (unready.isEmpty()) {
      return true;
    }
    unready.keySet().retainAll(nodes.present());
    unready.replaceAll(
        (node, asked) -> asked.isPresent() ? asked : Optional.of(awaitJobs(node, tick)));
    unready.values().removeIf(asked -> asked.orElseThrow().isDone());
    return unready.isEmpty();
  }

  @Override
  public void abandon() {
    onAbandon.run();
  }

  @Override
  public boolean anySpansNodes() {
    return anySpansNodes;
  }

  /** Notes whether a node is known to have the jobs for the next tick. */
  void noteJobs(int node, boolean areReady) {
    if (areReady) {
      unready.remove(node);
    } else {
      unready.put(node, Optional.empty());
    }
  }

  /** Passes on what a node's hooks have left for the journal, and for those who watch. */
  void take(NodeReport.Notes notes) {
    notes
        .aborted()
        .forEach(
            call ->
                world
                    .jobs()
                    .limiter
                    .aborted(call.ordinal(), call.call(), call.step(), call.reason()));
    Probe probe = world.probes().probe;
    if (probe != null) {
      notes.jobs().forEach(job -> probe.jobEnded(job.lane(), job.status(), job.latencyNanos()));
    }
  }

  private void requireRoomFor(long bytes) {
    // It is here as bytes too for a while, and a failure for lack of memory would end the run.
    if (nodes.present().size() > 1 && bytes > Runtime.getRuntime().maxMemory() / 4) {
      throw new IllegalStateException(
          "the world takes %s MiB, which is too much to copy to one node with a heap of %s MiB; read parts of it, or save it"
              .formatted(bytes >> 20, Runtime.getRuntime().maxMemory() >> 20));
    }
  }

  private void addPart(int node, UndoLog undo) {
    int number = parts.merge(node, 1, Integer::sum) - 1;
    if (number == 0) {
      undo.onCommit(
          () -> {
            parts.remove(node);
            nodes.tell(node, new ToShard.Commit());
          });
    }
    // It waits, since a reader on a third node could otherwise get there first.
    undo.onRollback(
        () -> {
          parts.put(node, number);
          nodes.call(node, new ToShard.RollBack(number));
        });
  }

  private int locate(long id, List<Integer> asked) {
    Message<int[]> question = new ToShard.Ask<>(new ShardRequest.Locate(new long[] {id}, false));
    return nodes.await(nodes.askEach(asked, node -> question)).stream()
        .mapToInt(holders -> holders[0])
        .max()
        .orElse(NOWHERE);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // If it fails, so will the tick.
  private CompletableFuture<Boolean> awaitJobs(int node, long tick) {
    CompletableFuture<Boolean> reply = nodes.ask(node, new ToShard.AwaitJobs(tick));
    reply.whenComplete((done, thrown) -> wake.run());
    return reply;
  }
}
