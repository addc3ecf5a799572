package dev.orrery.internal.shard;

import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.job.JobTable;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef.DimensionSpec;
import dev.orrery.internal.probe.Probe.ZoneMap;
import dev.orrery.internal.view.Capture;
import dev.orrery.internal.zone.ZoneSurvey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * What the boundary asks of a shard. Each request is a value that knows how to serve itself, so one
 * record is all that a new one needs, in one JVM and in a cluster.
 *
 * @param <R> the answer, which must be a value too
 */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public sealed interface ShardRequest<R> {
  R applyTo(Shard shard);

  /** A way to the shards. Each call returns once they have answered. */
  interface Asker {
    /** Asks the shard that holds a dimension. */
    <R> R ask(int ordinal, ShardRequest<R> request);

    /** Asks every shard. */
    <R> List<R> askAll(ShardRequest<R> request);

    /** Reads the dimensions until the world next changes. */
    default Shards.DimensionSource source() {
      return new Shards.RequestedDimensions(this);
    }
  }

  /** A part of a command. */
  sealed interface Change<R> {
    R applyTo(Shard shard, UndoLog undo);
  }

  /** Has a dimension do a task. */
  record RunTask(int ordinal, Task task) implements Change<Task.Report> {
    @Override
    public Task.Report applyTo(Shard shard, UndoLog undo) {
      shard.active.activate(ordinal);
      return shard.get(ordinal).performFor(undo, task);
    }
  }

  /** Adds an empty dimension, whose create hooks have yet to run. */
  record Add(int ordinal, DimensionSpec spec) implements Change<Boolean> {
    public String name() {
      return spec.name();
    }

    @Override
    public Boolean applyTo(Shard shard, UndoLog undo) {
      shard.add(DimensionState.founded(spec, ordinal, shard.world.model()));
      undo.onRollback(() -> shard.remove(ordinal).close());
      return true;
    }
  }

  /** Takes a dimension out. If that stands, {@link Retire} follows. */
  record Remove(int ordinal) implements Change<Boolean> {
    @Override
    public Boolean applyTo(Shard shard, UndoLog undo) {
      shard.removed.put(ordinal, shard.remove(ordinal));
      undo.onRollback(
          () -> shard.add(ordinal, Objects.requireNonNull(shard.removed.remove(ordinal))));
      return true;
    }
  }

  /** Ends a dimension's quarantine. */
  record Resume(int ordinal) implements Change<Boolean> {
    @Override
    public Boolean applyTo(Shard shard, UndoLog undo) {
      shard.get(ordinal).resume(undo);
      shard.active.activate(ordinal);
      shard.checksums.noteChange(ordinal);
      return true;
    }
  }

  /** Ends a dimension that was removed, and answers the events of the jobs that this cancels. */
  record Retire(int ordinal) implements ShardRequest<List<Output.Emitted>> {
    @Override
    public List<Output.Emitted> applyTo(Shard shard) {
      return shard.retire(Objects.requireNonNull(shard.removed.remove(ordinal)));
    }
  }

  /** Starts no more hooks in a dimension that a command has left half changed. */
  record Abandon(int ordinal) implements ShardRequest<Boolean> {
    @Override
    public Boolean applyTo(Shard shard) {
      shard.find(ordinal).ifPresent(DimensionRunner::abandon);
      return true;
    }
  }

  /** Makes the dimensions of a new world that have these ordinals. */
  record Create(int[] ordinals) implements ShardRequest<Boolean> {
    @Override
    public Boolean applyTo(Shard shard) {
      ModelDef model = shard.world.model();
      for (int ordinal : ordinals) {
        shard.add(DimensionState.founded(model.dimensions().get(ordinal), ordinal, model));
      }
      return true;
    }
  }

  /** Takes over frozen dimensions, and shares their pages. */
  record Adopt(List<DimensionState> frozen) implements ShardRequest<Boolean> {
    @Override
    public Boolean applyTo(Shard shard) {
      frozen.forEach(state -> shard.add(state.with(state.contents().thaw())));
      return true;
    }
  }

  /** Answers a dimension, to be read until the world next changes. */
  record Read(int ordinal) implements ShardRequest<DimensionState> {
    @Override
    public DimensionState applyTo(Shard shard) {
      return shard.state(ordinal);
    }
  }

  /** Answers unchanging copies of all dimensions, by ordinal. */
  record Freeze(Shards.CopyScope scope) implements ShardRequest<List<DimensionState>> {
    @Override
    public List<DimensionState> applyTo(Shard shard) {
      return Arrays.stream(shard.ordinals()).mapToObj(shard.freeze(scope)).toList();
    }
  }

  /** Answers the map of a dimension's zones, which is far smaller than the dimension. */
  record MapZones(int ordinal) implements ShardRequest<ZoneMap> {
    @Override
    public ZoneMap applyTo(Shard shard) {
      return shard.surveyZones(ordinal).map(ZoneSurvey::map).orElse(ZoneMap.NONE);
    }
  }

  /** Answers what a host's views show. */
  record CaptureScenes(Capture.Request request) implements ShardRequest<List<Capture.Scene>> {
    @Override
    public List<Capture.Scene> applyTo(Shard shard) {
      return shard.views.capture(request);
    }
  }

  /** Answers the sum of a measure over all dimensions. */
  record Total(Measure measure) implements ShardRequest<Long> {
    @Override
    public Long applyTo(Shard shard) {
      return shard.total(measure);
    }
  }

  /** Answers a measure of one dimension, or of each for {@link Shards#NOWHERE}. */
  record Gauge(Measure measure, int ordinal) implements ShardRequest<Readings> {
    @Override
    public Readings applyTo(Shard shard) {
      int[] ordinals = ordinal == Shards.NOWHERE ? shard.ordinals() : new int[] {ordinal};
      return new Readings(
          ordinals, Arrays.stream(ordinals).mapToLong(each -> shard.of(each, measure)).toArray());
    }
  }

  /** A number for each of some dimensions. */
  record Readings(int[] ordinals, long[] numbers) {}

  /** Answers the holder of each entity, or only of those that are addressable. */
  record Locate(long[] ids, boolean addressable) implements ShardRequest<int[]> {
    @Override
    public int[] applyTo(Shard shard) {
      return Arrays.stream(ids)
          .mapToInt(addressable ? shard.locator::holderOfAddressable : shard::holderOf)
          .toArray();
    }
  }

  /** Answers whether a dimension's script has been called in the tick or command under way. */
  record HasRunScripts() implements ShardRequest<Boolean> {
    @Override
    public Boolean applyTo(Shard shard) {
      return shard.world.jobs().limiter.hasCalledADimension();
    }
  }

  /** Has no dimension span nodes for now, since those are about to change. */
  record Recall() implements ShardRequest<Boolean> {
    @Override
    public Boolean applyTo(Shard shard) {
      shard.all().forEach(DimensionRunner::beforeNodesChange);
      return true;
    }
  }

  /** Launches the pending jobs, where no start hooks will. */
  record LaunchJobs(long tick) implements ShardRequest<Boolean> {
    @Override
    public Boolean applyTo(Shard shard) {
      shard.all().forEach(dimension -> dimension.jobs().open(tick));
      return true;
    }
  }

  /** Forgets the anonymous jobs that a snapshot lacked, and answers how many they were. */
  record ForgetLostJobs() implements ShardRequest<Long> {
    @Override
    public Long applyTo(Shard shard) {
      long lost = 0;
      for (DimensionRunner dimension : shard.all()) {
        JobTable jobs = dimension.state().contents().jobs;
        lost += jobs.lost;
        jobs.lost = 0;
      }
      return lost;
    }
  }

  /** Cancels the anonymous jobs, and answers their events. */
  record CancelAnonymousJobs() implements ShardRequest<List<Output.Emitted>> {
    @Override
    public List<Output.Emitted> applyTo(Shard shard) {
      List<Output.Emitted> events = new ArrayList<>(0);
      for (DimensionRunner dimension : shard.all()) {
        String name = dimension.state().name();
        dimension.jobs().cancelAnonymous(event -> events.add(new Output.Emitted(name, event)));
      }
      return events;
    }
  }
}
