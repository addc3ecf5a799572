package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.transport.FarSurvey;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.DimensionSource;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.scheduler.JobResult;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.tick.Travel;
import dev.orrery.internal.transaction.CopyScope;
import dev.orrery.internal.transaction.LiveWorld;
import dev.orrery.internal.transaction.Remote;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;

/**
 * A cluster's dimensions, as its boundary reaches them. Each call waits for the nodes that it
 * needs.
 *
 * <p>A command has a log on each node that it has changed. The clock's own log has a step for each
 * part there, so undoing or committing it does the same to them.
 */
@SuppressWarnings("NullAway.Init") // Serving a stage fills in the rest.
final class FarDimensions implements Remote {
  private static final int MAX_HINTS = 1 << 20;

  private final Nodes nodes;
  private final ClusterMonitor monitor;
  private final FarJobs jobs;
  private final BooleanSupplier isWatched;
  private final Runnable onAbandon;

  /** How many parts the command under way has on each node. */
  private final Map<Integer, Integer> parts = new HashMap<>();

  /** Where each entity was last found. */
  private LongMap hints = new LongMap();

  private LiveWorld live;
  private FarRounds rounds;

  FarDimensions(
      Nodes nodes,
      ClusterMonitor monitor,
      Runnable wake,
      BooleanSupplier isWatched,
      Runnable onAbandon) {
    this.nodes = nodes;
    this.monitor = monitor;
    this.isWatched = isWatched;
    this.onAbandon = onAbandon;
    jobs = new FarJobs(nodes, wake);
  }

  Collection<DimensionEntry> entries() {
    return live.registry().entries();
  }

  boolean isClosing() {
    return live.registry().isClosing();
  }

  @Override
  public void serve(LiveWorld served) {
    live = served;
    rounds = new FarRounds(nodes, jobs, monitor, live.world());
    nodes.keep(new ReplicaSource(live.world(), nodes.placement, isWatched));
  }

  @Override
  public Round perform(Round round) {
    return rounds.perform(round);
  }

  @Override
  public Travel travelOf(long tick) {
    return rounds.travelOf(tick);
  }

  @Override
  public List<JobResult> deliveredJobs() {
    return rounds.deliveredJobs();
  }

  @Override
  public void abandon() {
    onAbandon.run();
  }

  @Override
  public DimensionSource survey() {
    return new FarSurvey(nodes);
  }

  @Override
  public IntFunction<DimensionState> freeze(CopyScope scope) {
    long bytes =
        survey().total(scope != CopyScope.TABLES ? Measure.Of.BYTES : Measure.Of.TABLE_BYTES);
    // It is here as bytes too for a while, and a failure for lack of memory would end the run.
    if (nodes.present().size() > 1 && bytes > Runtime.getRuntime().maxMemory() / 4) {
      throw new IllegalStateException(
          "the world takes %s MiB, which is too much to copy to one node with a heap of %s MiB; read parts of it, or save it"
              .formatted(bytes >> 20, Runtime.getRuntime().maxMemory() >> 20));
    }
    Map<Integer, DimensionState> images = new HashMap<>();
    for (Reply reply : nodes.askAll(new ToShard.Copy(scope))) {
      ((Reply.Images) reply).images().forEach(image -> images.put(image.contents().ordinal, image));
    }
    return ordinal -> Objects.requireNonNull(images.get(ordinal));
  }

  @Override
  public int holderOf(long id) {
    ToShard.Locate question = new ToShard.Locate(new long[] {id}, false);
    long hint = hints.get(id);
    Optional<Integer> likely =
        nodes.placement.find(hint == LongMap.ABSENT ? Ids.ordinalOf(id) : (int) hint);
    int holder = locate(likely.stream().toList(), question)[0];
    if (holder == NOWHERE) {
      holder =
          locate(
              nodes.present().stream().filter(node -> !likely.equals(Optional.of(node))).toList(),
              question)[0];
    }
    if (holder != NOWHERE && holder != hint) {
      hints = hints.size() < MAX_HINTS ? hints : new LongMap();
      hints.put(id, holder);
    }
    return holder;
  }

  @Override
  public int[] holdersOfAddressable(long[] ids) {
    return locate(nodes.present(), new ToShard.Locate(ids, true));
  }

  private int[] locate(List<Integer> asked, ToShard.Locate question) {
    int[] holders = new int[question.ids().length];
    Arrays.fill(holders, NOWHERE);
    for (Reply reply : nodes.askEach(asked, node -> question)) {
      int[] found = ((Reply.Located) reply).holders();
      Arrays.setAll(holders, i -> Math.max(holders[i], found[i]));
    }
    return holders;
  }

  @Override
  public Report step(int ordinal, Task task, UndoLog undo) {
    int node = nodes.placement.nodeOf(ordinal);
    SharedStore shared = live.world().shared();
    Reply.Stepped done =
        (Reply.Stepped)
            change(
                node,
                new ToShard.Step(ordinal, task, shared.peek(SharedStore.Counter.DRAWS)),
                undo);
    while (shared.peek(SharedStore.Counter.DRAWS) < done.draws()) {
      shared.next(SharedStore.Counter.DRAWS, undo);
    }
    if (done.hasJobs()) {
      jobs.note(node, false);
    }
    rounds.take(done.notes());
    Report report = done.report();
    if (report.answer() == null) {
      return report;
    }
    Object answer =
        nodes.channel.exchange.wire.bind(report.answer(), ((Task.Work) task).step().answerType());
    return new Report(
        report.departures(),
        report.refusals(),
        report.landed(),
        report.posts(),
        report.writes(),
        report.failure(),
        report.idleUntil(),
        answer);
  }

  @Override
  public void add(int ordinal, DimensionSpec spec, UndoLog undo) {
    int node = nodes.placement.choose(spec.name(), -1);
    undo.onRollback(() -> nodes.placement.remove(ordinal));
    nodes.placement.put(ordinal, node);
    change(node, new ToShard.Add(ordinal, spec), undo);
  }

  @Override
  public void remove(int ordinal, UndoLog undo) {
    change(nodes.placement.nodeOf(ordinal), new ToShard.Remove(ordinal), undo);
  }

  @Override
  public List<Output.Emitted> retire(int ordinal) {
    Reply.JobEvents cancelled =
        (Reply.JobEvents) nodes.askHolder(ordinal, new ToShard.Retire(ordinal));
    nodes.placement.remove(ordinal);
    return cancelled.events();
  }

  @Override
  public void resume(int ordinal, UndoLog undo) {
    jobs.note(nodes.placement.nodeOf(ordinal), false);
    change(nodes.placement.nodeOf(ordinal), new ToShard.Resume(ordinal), undo);
  }

  @Override
  public void abandon(int ordinal) {
    nodes.placement.find(ordinal).ifPresent(node -> nodes.tell(node, new ToShard.GiveUp(ordinal)));
  }

  private Reply change(int node, ToShard.ForCommand part, UndoLog undo) {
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
    return nodes.call(node, part);
  }

  @Override
  public boolean areJobsReadyFor(long tick) {
    return jobs.areReadyFor(tick);
  }

  /** Each node hands its own dimensions theirs. */
  @Override
  public Map<Integer, List<JobResult>> collectJobs(long tick) {
    return Map.of();
  }

  @Override
  public void launchJobs(long tick) {
    nodes.askAll(new ToShard.LaunchJobs(tick));
    nodes.present().forEach(node -> jobs.note(node, false));
  }

  @Override
  public long writeOffLostJobs() {
    return nodes.askAll(new ToShard.WriteOffJobs()).stream()
        .mapToLong(reply -> ((Reply.Count) reply).count())
        .sum();
  }

  @Override
  public Map<Integer, List<Output.Emitted>> cancelAnonymousJobs() {
    Map<Integer, List<Output.Emitted>> events = new TreeMap<>();
    for (Reply reply : nodes.askAll(new ToShard.CancelJobs())) {
      Reply.JobEvents own = (Reply.JobEvents) reply;
      for (int i = 0; i < own.ordinals().length; i++) {
        events
            .computeIfAbsent(own.ordinals()[i], unused -> new ArrayList<>())
            .add(own.events().get(i));
      }
    }
    return events;
  }
}
