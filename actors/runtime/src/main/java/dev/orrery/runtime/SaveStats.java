package dev.orrery.runtime;

import dev.orrery.SimulationException;
import dev.orrery.persistence.SaveInfo;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The saves of a simulation since it was started. It does not change once it is taken. */
public interface SaveStats {
  /** The save that the simulation started from, if any. */
  Optional<SaveInfo> restored();

  /**
   * How the replay at the start differed from the run that wrote the journal, under {@code
   * orrery.save.accept-changes}: one sentence for each answer, up to 10,000, or 20 in a cluster.
   * The log has them all.
   */
  List<String> replayChanges();

  /** The last save that the simulation made durable. */
  Optional<SaveInfo> last();

  /** Why the last save failed, or empty if it did not. */
  Optional<SimulationException> failure();

  /** How many saves became durable. */
  long completed();

  /** How many saves failed. */
  long failed();

  /** The longest that ticks were paused for a save's snapshot, or for its commit. */
  Duration longestPause();
}
