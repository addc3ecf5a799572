package dev.orrery.internal.failure;

import dev.orrery.SimulationException;
import dev.orrery.Stepper;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.LogContext;
import dev.orrery.internal.page.Paging;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the errors for a call at the wrong time, and handles whatever ends a simulation. */
public final class Failures {
  /** How deep a chain of causes is followed, since it may be a cycle. */
  public static final int MAX_CAUSES = 16;

  public static final String CLOSED = "the simulation is closed";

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

  public static IllegalStateException fromInside(String method) {
    return new IllegalStateException(
        "%s called %s(), which could wait for that very call to end; call it from outside the simulation"
            .formatted(Lease.describeCaller(), method));
  }

  public static IllegalStateException fromCallback(String method) {
    return new IllegalStateException(
        "a callback or a listener called %s() on a future that cannot complete until it returns; chain the future with thenCompose, or use execute"
            .formatted(method));
  }

  public static IllegalStateException closed() {
    return new IllegalStateException(CLOSED);
  }

  public static IllegalStateException alreadyRunning() {
    return new IllegalStateException("another thread is already in run() or runUntil()");
  }

  /** Logs a warning from outside a dimension's thread, marked as that thread's lines are. */
  public static void warn(Logger log, String dimension, long tick, Object what) {
    LogContext context = LogContext.enter(dimension, tick);
    log.warn("{}", what);
    context.leave();
  }

  public static IllegalStateException nowhereToSave() {
    return new IllegalStateException("this simulation has nowhere to save; set orrery.save.folder");
  }

  public static void checkTicks(long ticks) {
    if (ticks < 0) {
      throw new IllegalArgumentException(
          "cannot step " + ticks + " ticks; to go back, start from a snapshot");
    }
  }

  /** Closes what another module has made, where a failure must not keep the rest open. */
  public static void closeQuietly(Runnable close) {
    try {
      close.run();
    } catch (Throwable thrown) {
      // Not in a static field: this class is first used when the heap may be full.
      LoggerFactory.getLogger(Failures.class)
          .warn("a part of the simulation did not close cleanly", thrown);
    }
  }

  /** Whether the heap is full, or a page cannot be read back. Another run might meet neither. */
  public static boolean isFatal(Throwable thrown) {
    return causeOf(thrown, OutOfMemoryError.class) != null
        || causeOf(thrown, Paging.UnreadablePageError.class) != null;
  }

  /** The first of a class among an exception and its causes. It allocates nothing. */
  public static <T extends Throwable> @Nullable T causeOf(Throwable thrown, Class<T> type) {
    Throwable cause = thrown;
    for (int depth = 0; depth < MAX_CAUSES && cause != null; depth++) {
      if (type.isInstance(cause)) {
        return type.cast(cause);
      }
      cause = cause.getCause();
    }
    return null;
  }
}
