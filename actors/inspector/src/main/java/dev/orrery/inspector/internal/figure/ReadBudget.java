package dev.orrery.inspector.internal.figure;

import java.util.concurrent.TimeUnit;

/** Limits the reading of figures to a share of the clock's time, by a delay after each reading. */
final class ReadBudget {
  private static final double SHARE = 0.01;

  /** Delays are shorter until this much is spent, so that a short run in a cold JVM has a curve. */
  private static final double WARM_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** A reading that a GC pause slowed is spread over this many delays, and leaves no long gap. */
  private static final int SMOOTHING = 4;

  private long spentNanos;
  private long owedNanos;
  private long nextReadNanos = System.nanoTime();

  boolean allows(long nowNanos) {
    return nowNanos - nextReadNanos >= 0;
  }

  void charge(long startNanos, long endNanos) {
    spentNanos += endNanos - startNanos;
    owedNanos += endNanos - startNanos;
    long paidNanos = owedNanos / SMOOTHING;
    owedNanos -= paidNanos;
    double used = Math.min(1, spentNanos / WARM_UP_NANOS);
    nextReadNanos = startNanos + (long) (Math.pow(used, 3) * paidNanos / SHARE);
  }
}
