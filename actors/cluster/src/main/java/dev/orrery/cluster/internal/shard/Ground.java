package dev.orrery.cluster.internal.shard;

import dev.orrery.Outcome;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.probe.ProbeSlot;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.DimensionRegistry;
import dev.orrery.internal.transaction.LocalDimensions;
import dev.orrery.runtime.internal.clock.Foreman;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.metrics.TickTrace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.pekko.actor.ActorRef;

/** A node's dimensions, and what they stand on. It belongs to the foreman's work. */
final class Ground {
  final ModelDef model;
  final Replica mirror;
  final LocalDimensions workers;
  final JobScheduler scheduler;
  final Foreman foreman;
  final boolean isJournaled;

  /** Only this node's seats, for their rota. The inboxes are with the clock. */
  final DimensionRegistry registry = new DimensionRegistry();

  /** The ordinals whose start hooks have yet to be answered by their stop hooks. */
  final Set<Integer> started = new TreeSet<>();

  volatile ShardAssignment duty;

  /** That of the last task. */
  long lastTick;

  private final ProbeSlot probes = new ProbeSlot();
  private final Queue<Reply.JobEnd> jobEnds = new ConcurrentLinkedQueue<>();
  private final Observer onlooker =
      new Observer() {
        @Override
        public void jobEnded(String lane, Outcome.Status status, long latencyNanos) {
          jobEnds.add(new Reply.JobEnd(lane, status, latencyNanos));
        }
      };

  private long restarts = -1;

  Ground(
      ModelDef model, long seed, boolean isJournaled, ActorRuntime runtime, ShardAssignment duty) {
    this.model = model;
    this.isJournaled = isJournaled;
    this.duty = duty;
    mirror = new Replica(model);
    scheduler = new JobScheduler(seed, probes);
    WorldEnvironment world =
        new WorldEnvironment(
            seed, mirror.directory, mirror.shared, scheduler, probes, new ParallelFor(), false);
    workers = new LocalDimensions(world);
    foreman = runtime.employ(world, workers, isJournaled, this::crash);
  }

  void apply(Update update) {
    mirror.apply(update);
    Update.Mode mode = update.mode();
    if (mode == null) {
      return;
    }
    scheduler.replayUnder(mode.replayed());
    if (mode.restarts() != restarts) {
      restarts = mode.restarts();
      scheduler.limiter.restart(mode.trips());
    }
    if (mode.isWatched() && !foreman.watch.isOn()) {
      foreman.watch.observers.add(onlooker);
    } else if (!mode.isWatched()) {
      foreman.watch.observers.remove(onlooker);
    }
    probes.probe = mode.isWatched() && mode.replayed() == null ? onlooker : null;
  }

  /** Takes over a dimension whose contents are live. */
  void add(DimensionState image) {
    workers.add(image);
    entry(image.contents().ordinal);
  }

  void entry(int ordinal) {
    registry.add(new DimensionEntry(workers.image(ordinal), List.of()));
  }

  void unseat(int ordinal) {
    registry.remove(Objects.requireNonNull(registry.find(ordinal)));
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

  /** What has been left for the clock since this was last asked. */
  Reply.Notes takeNotes(List<TickTrace.Work> longest) {
    List<Reply.JobEnd> ended = new ArrayList<>(0);
    for (Reply.JobEnd job = jobEnds.poll(); job != null; job = jobEnds.poll()) {
      ended.add(job);
    }
    return new Reply.Notes(scheduler.limiter.takeNoted(), longest, ended);
  }

  ActorRef doorOf(int node) {
    return mirror.nodes().get(node).door();
  }

  private void crash(Throwable cause) {
    duty.channel().tell(duty.clock(), new ToClock.Crash(cause));
  }
}
