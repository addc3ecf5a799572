package dev.orrery.samples.launcher;

import dev.orrery.WorldView;
import dev.orrery.persistence.SaveException;
import java.util.Optional;

/** What faces the user during a run: a progress line, or a console. */
interface Companion extends AutoCloseable {
  /** Runs before each tick and after the last, on one of the simulation's threads. */
  void atBoundary(WorldView world);

  /** Why the final save failed, if it was this that closed the simulation. */
  default Optional<SaveException> unsaved() {
    return Optional.empty();
  }

  /** Runs once the simulation has closed. It must print nothing afterwards. */
  @Override
  void close();
}
