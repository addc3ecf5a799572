package dev.orrery.internal.exclusive;

import dev.orrery.Entity;
import dev.orrery.Event;
import dev.orrery.Query;
import dev.orrery.Refusal;
import dev.orrery.Residents;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.DimensionWorker;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.model.Founding;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.tick.Seat;
import dev.orrery.internal.tick.Trips;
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
final class Lifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(Lifecycle.class);

  private final Transaction transaction;
  private final Stage stage;
  private final Set<DimensionWorker> started = new LinkedHashSet<>();
  private final List<DimensionWorker> stopped = new ArrayList<>(0);

  Lifecycle(Transaction transaction) {
    this.transaction = transaction;
    stage = transaction.stage;
  }

  void add(Founding founding) {
    String name = founding.name();
    if (stage.roster().directory.find(name) != null) {
      throw new IllegalArgumentException("there is already a dimension " + Names.quote(name));
    }
    long ordinal = stage.shared().next(Shared.Counter.ORDINALS, transaction.undo);
    if (ordinal >= Ids.ORDINALS) {
      throw new IllegalStateException("this world has had all its " + Ids.ORDINALS + " dimensions");
    }
    DimensionImage image = DimensionImage.founded(founding, (int) ordinal, stage.shared().model());
    DimensionWorker worker = new DimensionWorker(image, stage.world());
    Seat seat = new Seat(image, List.of());
    transaction.undo.onRollback(worker.attachments()::close);
    transaction.undo.onRollback(() -> unseat(seat));
    transaction.editor.change(() -> seat(seat, worker));
    announce(new Event.DimensionAdded(name, founding.type().name()));
    start(seat, founding);
  }

  void remove(String name, Residents residents) {
    Seat seat = stage.roster().get(name);
    DimensionWorker worker = stage.workers().get(seat.ordinal);
    Population population = worker.image().contents().population;
    if (Objects.requireNonNull(residents, "residents") instanceof Residents.MoveTo move) {
      Optional<Refusal> refusal =
          evacuate(worker, stage.roster().get(move.destination()).name).firstRefusal();
      if (population.count(Query.EVERYTHING) > 0) {
        IllegalStateException halfMoved =
            stillLivedIn(
                name,
                population,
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
    } else if (residents instanceof Residents.None && population.count(Query.EVERYTHING) > 0) {
      throw stillLivedIn(
          name, population, "say what becomes of them with Residents.moveTo or Residents.discard");
    }
    if (seat.started) {
      // Even one that throws has had its stop hooks.
      noteStop(worker);
      transaction.perform(worker, new Task.Stop(transaction.tick));
    }
    transaction.undo.onRollback(() -> seat(seat, worker));
    transaction.editor.change(() -> unseat(seat));
    transaction.onCommit(
        () -> {
          worker.desk().retire(event -> stage.dispatch().events.add(name, event));
          worker.attachments().close();
        });
    announce(new Event.DimensionRemoved(name));
    transaction.onCommit(() -> stage.workers().announceRemoval(seat.ordinal));
  }

  boolean resume(String name) {
    Seat seat = stage.roster().get(name);
    if (!stage.roster().directory.get(name).quarantined()) {
      return false;
    }
    transaction.undo.onRollback(() -> setFailed(seat, true));
    stage.workers().get(seat.ordinal).resume(transaction.undo);
    setFailed(seat, false);
    // It has not started if it was in quarantine in the snapshot that the simulation started from.
    if (!seat.started) {
      start(seat, null);
    }
    return true;
  }

  /**
   * Undoes all since the point at which this began. Start and stop hooks may hold things outside
   * the world, which no log can undo, so each that ran is answered by the other. What those change
   * is undone as well.
   */
  void rollBackTo(Transaction.Savepoint point) {
    started.forEach(worker -> makeUp(worker, new Task.Stop(transaction.tick)));
    transaction.rollBackTo(point);
    for (DimensionWorker worker : stopped) {
      makeUp(worker, new Task.Start(transaction.tick, null, true));
      transaction.rollBackTo(point);
    }
  }

  /** Takes over what an attempt that has succeeded would have had to make up for. */
  void absorb(Lifecycle attempt) {
    attempt.stopped.forEach(this::noteStop);
    started.addAll(attempt.started);
  }

  private void noteStop(DimensionWorker worker) {
    if (!started.remove(worker)) {
      stopped.add(worker);
    }
  }

  private void start(Seat seat, @Nullable Founding founding) {
    DimensionWorker worker = stage.workers().get(seat.ordinal);
    boolean starts = !stage.roster().isClosing();
    transaction.perform(worker, new Task.Start(transaction.tick, founding, starts));
    if (starts) {
      transaction.undo.onRollback(() -> seat.started = false);
      seat.started = true;
      started.add(worker);
    }
  }

  private static IllegalStateException stillLivedIn(
      String name, Population population, String why) {
    int left = population.count(Query.EVERYTHING);
    return new IllegalStateException(
        "dimension %s still has %s resident%s; %s"
            .formatted(Names.quote(name), left, left == 1 ? "" : "s", why));
  }

  private void makeUp(DimensionWorker worker, Task task) {
    try {
      transaction.perform(worker, task);
    } catch (RuntimeException e) {
      if (transaction.hasFatalFailure()) {
        throw e;
      }
      LOG.warn("a hook failed while a command was being undone", e);
    }
  }

  private Trips evacuate(DimensionWorker worker, String destination) {
    return transaction.perform(
        worker,
        new Task.Work(
            transaction.tick,
            "removeDimension",
            (dimension, lease) -> {
              for (Entity resident : dimension.all(Query.EVERYTHING)) {
                if (resident.mount() == null) {
                  lease.editor("a resident").depart(lease.placeOf(resident), destination);
                }
              }
            }));
  }

  private void setFailed(Seat seat, boolean failed) {
    stage.roster().setFailed(seat, failed);
    stage.roster().publish();
  }

  private void seat(Seat seat, DimensionWorker worker) {
    stage.workers().add(worker);
    stage.roster().add(seat);
  }

  private void unseat(Seat seat) {
    stage.roster().remove(seat);
    stage.workers().remove(seat.ordinal);
  }

  private void announce(Record event) {
    transaction.onCommit(() -> stage.dispatch().events.add(Names.WORLD, event));
  }
}
