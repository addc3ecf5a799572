package dev.orrery.internal.base;

import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Puts the dimension and the tick on the log lines of this thread, through SLF4J's MDC. */
public final class LogContext {
  private static final String DIMENSION = "orrery.dimension";
  private static final String TICK = "orrery.tick";

  /** All dimensions of a round want the same text. A thread that loses a race makes its own. */
  private static TickText latest = new TickText(0, "0");

  /** What was there before: a hook may step a simulation of its own. */
  private final @Nullable String outerDimension = MDC.get(DIMENSION);

  private final @Nullable String outerTick = outerDimension == null ? null : MDC.get(TICK);

  private record TickText(long tick, String text) {}

  private LogContext() {}

  /** Marks log lines until {@link #leave}. */
  public static LogContext enter(String dimension, long tick) {
    LogContext context = new LogContext();
    MDC.put(DIMENSION, dimension);
    MDC.put(TICK, textOf(tick));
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

  private static String textOf(long tick) {
    TickText known = latest;
    if (known.tick != tick) {
      known = new TickText(tick, Long.toString(tick));
      latest = known;
    }
    return known.text;
  }
}
