package dev.orrery.internal.transaction;

import dev.orrery.Event;
import dev.orrery.Query;
import dev.orrery.Refusal;
import dev.orrery.Residents;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.CommandStep;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.entity.EndQueue;
import dev.orrery.internal.model.TypeDef.DimensionSpec;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.DimensionEntry;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds, removes and resumes dimensions for one command, or for one attempt within it. */
final class DimensionLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(DimensionLifecycle.class);

  /** How often end hooks may spawn more entities with end hooks in a dimension that is removed. */
  private static final int MAX_RESPAWNS = 64;

  private final Transaction transaction;
  private final LiveWorld live;
  private final Set<Integer> started = new LinkedHashSet<>();
  private final List<Integer> stopped = new ArrayList<>(0);

  DimensionLifecycle(Transaction transaction) {
    this.transaction = transaction;
    live = transaction.live;
  }

  void add(DimensionSpec spec) {
    String name = spec.name();
    if (live.registry().directory.find(name) != null) {
      throw new IllegalArgumentException("there is already a dimension " + Names.quote(name));
    }
    long ordinal = live.shared().next(SharedStore.Counter.ORDINALS, transaction.undo);
    if (ordinal >= Ids.ORDINALS) {
      throw new IllegalStateException("this world has had all its " + Ids.ORDINALS + " dimensions");
    }
    DimensionEntry entry = new DimensionEntry(DimensionEntry.Info.fresh((int) ordinal, spec));
    transaction.undo.onRollback(() -> live.registry().remove(entry));
    transaction.editor.change(
        () -> {
          change(entry, new ShardRequest.Add(entry.ordinal, spec));
          live.registry().add(entry);
        });
    announce(new Event.DimensionAdded(name, spec.type().name()));
    start(entry, spec);
  }

  void remove(String name, Residents residents) {
    DimensionEntry entry = live.registry().get(name);

    if (Objects.requireNonNull(residents, "residents") instanceof Residents.MoveTo move) {
      Optional<Refusal> refusal = evacuate(entry, live.registry().get(move.destination()).name);
      if (residentsOf(entry) > 0) {
        IllegalStateException halfMoved =
            stillLivedIn(
                entry,
                refusal
                    .map(
                        first ->
                            Names.quote(first.destination())
                                + " turned them back: "
                                + first.reason())
                    .orElse("they came back"));
        transaction.fail(halfMoved);
        throw halfMoved;
      }
    } else if (residents instanceof Residents.None && residentsOf(entry) > 0) {
      throw stillLivedIn(
          entry, "say what becomes of them with Residents.moveTo or Residents.discard");
    }
    if (entry.started) {
      // Even one that throws has had its stop hooks.
      noteStop(entry.ordinal);
      transaction.perform(entry.ordinal, new Task.Stop(transaction.tick));
    }
    endResidents(entry);
    transaction.undo.onRollback(() -> live.registry().add(entry));
    transaction.editor.change(
        () -> {
          live.registry().remove(entry);
          change(entry, new ShardRequest.Remove(entry.ordinal));
        });
    transaction.onCommit(
        () ->
            live.shards()
                .ask(entry.ordinal, new ShardRequest.Retire(entry.ordinal))
                .forEach(live.outputs()::fromCommand));
    announce(new Event.DimensionRemoved(name));
  }

  /** Runs the end hooks of all residents, and of those that these hooks spawn. */
  private void endResidents(DimensionEntry entry) {
    Measure.Count ending = new Measure.Count(live.shared().model().kindsWithEndHooks());
    long spawned = 0;
    for (int round = 0; !ending.kinds().isEmpty(); round++) {
      long left = live.shards().source().of(entry.ordinal, ending);
      spawned += round == 0 ? 0 : left;
      if (left == 0) {
        return;
      } else if (round > MAX_RESPAWNS || spawned > EndQueue.MAX_CHAIN) {
        IllegalStateException endless =
            stillLivedIn(
                entry,
                "onEntityEnd hooks keep spawning more, so have them look for"
                    + " EndCause.DIMENSION_REMOVED");
        transaction.fail(endless);
        throw endless;
      }
      transaction.perform(
          entry.ordinal,
          new Task.Work(transaction.tick, "removeDimension", new CommandStep.EndAll()));
    }
  }

  boolean resume(String name) {
    DimensionEntry entry = live.registry().get(name);
    if (!live.registry().directory.get(name).quarantined()) {
      return false;
    }
    transaction.undo.onRollback(() -> setFailed(entry, true));
    change(entry, new ShardRequest.Resume(entry.ordinal));
    setFailed(entry, false);
    // It has not started if it was in quarantine in the snapshot that the simulation started from.
    if (!entry.started) {
      start(entry, null);
    } else if (entry.startedElsewhere) {
      rehearseStart(entry);
    }
    return true;
  }

  private void rehearseStart(DimensionEntry entry) {
    Transaction.Savepoint point = transaction.savepoint();
    // An unbroken run has no such hooks here, so their failure must not be the command's.
    makeUp(entry.ordinal, Task.Start.toRehearse(transaction.tick));
    transaction.editor.change(() -> transaction.rollBackTo(point));
    transaction.undo.onRollback(() -> entry.startedElsewhere = true);
    entry.startedElsewhere = false;
    started.add(entry.ordinal);
  }

  /**
   * Undoes all since the point at which this began. Start and stop hooks may hold things outside
   * the world, which no log can undo, so each that ran is answered by the other. What those change
   * is undone as well.
   */
  void rollBackTo(Transaction.Savepoint point) {
    started.forEach(ordinal -> makeUp(ordinal, new Task.Stop(transaction.tick)));
    transaction.rollBackTo(point);
    for (int ordinal : stopped) {
      makeUp(ordinal, Task.Start.toRehearse(transaction.tick));
      transaction.rollBackTo(point);
    }
  }

  /** Takes over what an attempt that has succeeded would have had to make up for. */
  void absorb(DimensionLifecycle attempt) {
    attempt.stopped.forEach(this::noteStop);
    started.addAll(attempt.started);
  }

  private void noteStop(int ordinal) {
    if (!started.remove(ordinal)) {
      stopped.add(ordinal);
    }
  }

  private void start(DimensionEntry entry, @Nullable DimensionSpec spec) {
    boolean starts = !live.registry().isClosing();
    transaction.perform(entry.ordinal, new Task.Start(transaction.tick, spec, starts));
    if (starts) {
      transaction.undo.onRollback(() -> entry.started = false);
      entry.started = true;
      started.add(entry.ordinal);
    }
  }

  private long residentsOf(DimensionEntry entry) {
    return live.shards()
        .source()
        .of(entry.ordinal, Measure.Count.of(live.shared().model(), Query.EVERYTHING));
  }

  private IllegalStateException stillLivedIn(DimensionEntry entry, String why) {
    long left = residentsOf(entry);
    return new IllegalStateException(
        "dimension %s still has %s resident%s; %s"
            .formatted(Names.quote(entry.name), left, left == 1 ? "" : "s", why));
  }

  private void makeUp(int ordinal, Task task) {
    try {
      transaction.perform(ordinal, task);
    } catch (RuntimeException e) {
      if (transaction.hasFatalFailure()) {
        throw e;
      }
      LOG.warn("a start or stop hook failed, whose changes were to be undone", e);
    }
  }

  private void change(DimensionEntry entry, ShardRequest.Change<?> change) {
    live.shards().change(entry.ordinal, change, transaction.undo);
  }

  /** Sends all residents off, and says why the first that came back did. */
  private Optional<Refusal> evacuate(DimensionEntry entry, String destination) {
    Task leave =
        new Task.Work(transaction.tick, "removeDimension", new CommandStep.Evacuate(destination));
    return transaction.perform(entry.ordinal, leave).firstRefusal();
  }

  private void setFailed(DimensionEntry entry, boolean failed) {
    live.registry().setFailed(entry, failed);
    live.registry().publish();
  }

  private void announce(Record event) {
    transaction.onCommit(() -> live.outputs().events.add(Names.WORLD, event));
  }
}
