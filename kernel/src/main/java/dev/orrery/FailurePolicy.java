package dev.orrery;

/** What happens when a hook throws. A hook for a host's message always fails alone instead. */
public enum FailurePolicy {
  /** The simulation stops, and its calls throw a {@link HookException}. */
  STOP,
  /**
   * The failed dimension's hooks no longer run, and the others go on. Nothing is rolled back, and
   * no entity is lost. Running out of memory, or a failure while starting or closing, still stops
   * the simulation.
   */
  QUARANTINE
}
