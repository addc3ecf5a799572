package dev.orrery.internal.tick;

import dev.orrery.SimulationException;

/** Puts whatever ends a simulation into the one form that callers catch. */
public final class Failures {
  private Failures() {}

  public static SimulationException asStop(Throwable thrown) {
    return thrown instanceof SimulationException stop
        ? stop
        : new SimulationException("the simulation failed outside any hook: " + thrown, thrown);
  }
}
