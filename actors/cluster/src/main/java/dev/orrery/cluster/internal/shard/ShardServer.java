package dev.orrery.cluster.internal.shard;

import dev.orrery.Outcome;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.NodeReport;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.dimension.Task.Report;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.world.WorldReplica;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.save.LoadedSave;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.clock.LocalBackend;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.save.OpenedWorld;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** Serves the leader's requests at a boundary. It belongs to the shard's actor. */
final class ShardServer {
  final Replica replica;
  final Shard shard;
  final LocalBackend backend;
  final ClockStatus status = new ClockStatus(0);

  private final NodeContext node;

  private final Queue<NodeReport.JobEnd> jobEnds = new ConcurrentLinkedQueue<>();
  private final Observer jobObserver =
      new Observer() {
        @Override
        public void jobEnded(String lane, Outcome.Status outcome, long latencyNanos) {
          jobEnds.add(new NodeReport.JobEnd(lane, outcome, latencyNanos));
        }
      };

  /** The log of the command under way, which the leader's log leads. */
  private UndoLog undo = new UndoLog();

  /** Where that log stood before each part of the command. */
  private final List<Integer> marks = new ArrayList<>();

  /** The ordinals of the dimensions that the command has added. */
  private final List<Integer> added = new ArrayList<>();

  /** The ordinals whose start hooks have yet to be answered by their stop hooks. */
  private final Set<Integer> started = new TreeSet<>();

  private long lastTick;

  ShardServer(NodeContext node, long seed, Runnable onJobsReady) {
    this.node = node;
    replica =
        new Replica(
            new WorldReplica(
                node.model(), seed, OpenedWorld.pagingOf(node.model(), node.settings().all)));
    shard = new Shard(replica.world.environment);
    backend = node.runtime().attach(shard, node.settings().isJournaled(), onJobsReady);
  }

  void serve(Delivery delivery, ShardAssignment assignment) {
    Message<?> message = delivery.message();
    if (message instanceof Update update) {
      apply(update);
    } else if (message instanceof ToShard.Ask<?> ask) {
      if (ask.request() instanceof ShardRequest.Retire) {
        // Its command stands, and could no longer be undone if the term ended before the word of
        // that.
        commit();
      }
      delivery.replyWith(() -> ask.request().applyTo(shard));
    } else if (message instanceof ToShard.Change change) {
      delivery.replyWith(() -> change(change));
    } else if (message instanceof ToShard.RollBack back) {
      delivery.replyWith(() -> rollBackTo(back.part()));
    } else if (message instanceof ToShard.Commit) {
      commit();
    } else if (message instanceof ToShard.Census) {
      delivery.replyWith(this::census);
    } else if (message instanceof ToShard.Load load) {
      delivery.replyWith(() -> load(load));
    } else if (message instanceof ToShard.Release release) {
      delivery.replyAfter(release(release, assignment.channel()));
    } else {
      assignment.saves().orElseThrow().freeze((ToShard.Freeze) message, shard);
    }
  }

  /** Keeps count of the start and stop hooks that have run. */
  void noteDone(int ordinal, Task task, Report report) {
    lastTick = task.tick();
    if (task instanceof Task.Start start && start.start() && report.failure() == null) {
      started.add(ordinal);
    } else if (task instanceof Task.Stop) {
      started.remove(ordinal);
    }
  }

  /** What has been left for the leader since this was last asked. */
  NodeReport.Notes takeNotes() {
    List<NodeReport.JobEnd> ended = new ArrayList<>(0);
    for (NodeReport.JobEnd job = jobEnds.poll(); job != null; job = jobEnds.poll()) {
      ended.add(job);
    }
    return new NodeReport.Notes(shard.world.jobs().limiter.takeNoted(), ended);
  }

  /** Undoes any command under way, and gives the stop hooks that are owed. */
  ShardTask giveUp() {
    Task stop = new Task.Stop(lastTick);
    // The rollback takes these away, so their stop hooks must come first.
    for (int ordinal : added) {
      if (started.remove(ordinal) && shard.ticks(ordinal)) {
        new ShardRequest.RunTask(ordinal, stop).applyTo(shard, undo);
      }
    }
    rollBackTo(0);
    return new ShardTask(
        ShardTask.Phase.STOP,
        lastTick,
        started.stream()
            .filter(shard::ticks)
            .map(ordinal -> new ShardTask.Assignment(ordinal, stop))
            .toList());
  }

  private void apply(Update update) {
    replica.apply(update);
    WorldReplica.Mode mode = update.world() == null ? null : update.world().mode();
    if (mode == null) {
      return;
    }
    if (mode.isWatched() && !backend.metrics().isOn()) {
      backend.metrics().observers.add(jobObserver);
    } else if (!mode.isWatched()) {
      backend.metrics().observers.remove(jobObserver);
    }
    shard.world.probes().probe = mode.isWatched() && mode.replayed() == null ? jobObserver : null;
  }

  private ToShard.Changed change(ToShard.Change part) {
    marks.add(undo.end());
    replica.world.setDraws(part.draws());
    status.setBusy(System.nanoTime());
    try {
      Object answer = part.change().applyTo(shard, undo);
      if (part.change() instanceof ShardRequest.RunTask run) {
        noteDone(run.ordinal(), run.task(), (Report) answer);
      } else if (part.change() instanceof ShardRequest.Add add) {
        added.add(add.ordinal());
      }
      boolean hasJobs = shard.awaitsJobs(part.ordinal());
      return new ToShard.Changed(answer, shard.world.draws(), hasJobs, takeNotes());
    } finally {
      status.setIdle();
      undo.end();
    }
  }

  private void commit() {
    undo.commit();
    undo = new UndoLog();
    marks.clear();
    added.clear();
  }

  /** Undoes the part with that number, if there is one, and all after it. */
  private boolean rollBackTo(int part) {
    if (part < marks.size()) {
      undo.rollBackTo(marks.get(part));
      marks.subList(part, marks.size()).clear();
    }
    return true;
  }

  private List<DimensionMetrics.Figures> census() {
    backend.takeCensus();
    return backend.metrics().dimensions().stream()
        .map(
            each ->
                new DimensionMetrics.Figures(each.ordinal, each.name(), each.read(), each.size()))
        .toList();
  }

  private List<DimensionEntry.Info> load(ToShard.Load load) {
    Set<Integer> wanted = Arrays.stream(load.ordinals()).boxed().collect(Collectors.toSet());
    Catalog catalog = new Catalog(node.settings().all.saves().store().orElseThrow());
    LoadedSave save =
        LoadedSave.load(
            catalog,
            load.save(),
            node.model(),
            wanted::contains,
            replica.world.environment.paging());
    return ((WorldSnapshot) save.snapshot).loadInto(shard);
  }

  private CompletableFuture<Boolean> release(ToShard.Release release, TermChannel channel) {
    ShardRequest.Adopt adopt = shard.release(release.ordinal());
    started.remove(release.ordinal());
    // Its jobs start again on the other node, so to those who watch none has ended.
    takeNotes();
    return channel.ask(replica.nodes().get(release.node()).id(), new ToShard.Ask<>(adopt));
  }
}
