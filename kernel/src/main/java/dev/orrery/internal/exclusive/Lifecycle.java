package dev.orrery.internal.exclusive;

import dev.orrery.Entity;
import dev.orrery.Event;
import dev.orrery.Query;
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
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds, removes and resumes dimensions for one command. */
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
    transaction.undo.onRollback(() -> unseat(seat));
    transaction.editor.change(() -> seat(seat, worker));
    announce(new Event.DimensionAdded(name, founding.type().name()));
    transaction.perform(worker, new Task.Start(transaction.tick, true, founding.creation()));
    started.add(worker);
  }

  void remove(String name, Residents residents) {
    Seat seat = stage.roster().get(name);
    DimensionWorker worker = stage.workers().get(seat.ordinal);
    Population population = worker.image().contents().population;
    String why = "say what becomes of them with Residents.moveTo or Residents.discard";
    if (Objects.requireNonNull(residents, "residents") instanceof Residents.MoveTo move) {
      why =
          evacuate(worker, move.destination())
              .firstRefusal()
              .map(
                  refusal ->
                      Names.quote(refusal.destination()) + " turned them back: " + refusal.reason())
              .orElse("they came back");
    }
    int left = population.count(Query.EVERYTHING);
    if (left > 0 && !(residents instanceof Residents.Discard)) {
      throw new IllegalStateException(
          "dimension %s still has %s resident%s; %s"
              .formatted(Names.quote(name), left, left == 1 ? "" : "s", why));
    }
    // Even one that throws has had its stop hooks.
    if (!started.remove(worker)) {
      stopped.add(worker);
    }
    transaction.perform(worker, new Task.Stop(transaction.tick));
    transaction.undo.onRollback(() -> seat(seat, worker));
    transaction.editor.change(() -> unseat(seat));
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
    return true;
  }

  /**
   * Undoes the command. Start and stop hooks may hold things outside the world, which no log can
   * undo, so each that ran is answered by the other. What those change is undone as well.
   */
  void rollBack() {
    started.forEach(worker -> makeUp(transaction, worker, new Task.Stop(transaction.tick)));
    transaction.rollBack();
    for (DimensionWorker worker : stopped) {
      Transaction aside = new Transaction(stage, transaction.tick);
      makeUp(aside, worker, new Task.Start(transaction.tick, false, null));
      aside.rollBack();
    }
  }

  private static void makeUp(Transaction within, DimensionWorker worker, Task task) {
    try {
      within.perform(worker, task);
    } catch (RuntimeException e) {
      if (within.isBeyondRepair()) {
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
