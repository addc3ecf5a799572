package dev.orrery.oracle;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.oracle.History.Moment;
import java.util.Map;
import java.util.function.Supplier;

/** Carries one trial's world from one simulation to the next. */
interface Keeper extends AutoCloseable {
  /** What the world goes through. */
  enum Way {
    SNAPSHOT,
    /** Bytes that the host writes and loads. */
    SAVES,
    /** Bytes that a simulation keeps in the store of its settings. */
    STORE,
    /** The same with a journal, as a crash leaves them. */
    JOURNAL
  }

  /** The world as the next simulation will find it, and the way to start that. */
  record Handover(Snapshot world, Supplier<Stepper> resume) {}

  /** Starts a new world. */
  Stepper start(Model model);

  /** Makes a save that nothing need start from. */
  default void save(Stepper simulation, Moment now) {}

  /**
   * Keeps the world for a simulation of {@code next}, whatever this one goes on to do.
   *
   * @param told whether the host has the outcome of the last thing that happened
   */
  Handover handOver(Stepper simulation, Moment now, Model next, boolean told);

  /** Loads the saves that are left, once the last simulation has closed at {@code end}. */
  default Map<Moment, Snapshot> reload(Model model, Moment end) {
    return Map.of();
  }

  @Override
  default void close() {}
}
