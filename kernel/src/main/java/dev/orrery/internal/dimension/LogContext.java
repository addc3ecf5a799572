package dev.orrery.internal.dimension;

import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Puts the dimension and the tick on the log lines of this thread, through SLF4J's MDC. */
public final class LogContext {
  private static final String DIMENSION = "orrery.dimension";
  private static final String TICK = "orrery.tick";

  /** What was there before: a hook may step a simulation of its own. */
  private final @Nullable String outerDimension = MDC.get(DIMENSION);

  private final @Nullable String outerTick = outerDimension == null ? null : MDC.get(TICK);

  private LogContext() {}

  /** Marks log lines until {@link #leave}. */
  public static LogContext enter(String dimension, long tick) {
    LogContext context = new LogContext();
    MDC.put(DIMENSION, dimension);
    MDC.put(TICK, Long.toString(tick));
    return context;
  }

  public void leave() {
    if (outerDimension == null) {
      MDC.remove(DIMENSION);
      MDC.remove(TICK);
    } else {
      MDC.put(DIMENSION, outerDimension);
      MDC.put(TICK, outerTick);
    }
  }
}
