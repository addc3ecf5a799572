package dev.orrery.internal.tick;

import dev.orrery.SimulationException;
import dev.orrery.Stepper;
import java.util.ArrayList;
import java.util.List;

/** Puts whatever ends a simulation into the one form that callers catch. */
public final class Failures {
  private Failures() {}

  /** Closes every one, and throws the first failure with the rest suppressed in it. */
  public static void closeAll(List<? extends Stepper> simulations) {
    List<SimulationException> failures = new ArrayList<>();
    for (Stepper simulation : simulations) {
      try {
        simulation.close();
      } catch (SimulationException e) {
        failures.add(e);
      }
    }
    throwFirst(failures);
  }

  /** Closes a simulation that failed to start, so that what did start is stopped. */
  public static void closeAfter(RuntimeException failure, Stepper simulation) {
    try {
      simulation.close();
    } catch (SimulationException second) {
      failure.addSuppressed(second);
    }
  }

  /** Throws the first failure, if there is one, with the rest suppressed in it. */
  public static void throwFirst(List<? extends SimulationException> failures) {
    if (!failures.isEmpty()) {
      failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
      throw failures.get(0);
    }
  }

  /**
   * What to throw for something that another thread or node has thrown. An Error is thrown here.
   */
  public static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException unchecked
        ? unchecked
        : new SimulationException(thrown.toString(), thrown);
  }

  public static SimulationException asStop(Throwable thrown) {
    return thrown instanceof SimulationException stop
        ? stop
        : new SimulationException("the simulation failed outside any hook: " + thrown, thrown);
  }
}
