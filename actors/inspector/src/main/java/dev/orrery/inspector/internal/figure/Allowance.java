package dev.orrery.inspector.internal.figure;

import java.util.concurrent.TimeUnit;

/** Holds readings to a share of the clock's time, by a rest after each. */
final class Allowance {
  private static final double SHARE = 0.01;

  /** Rests are shorter until this much is spent, so that a short run in a cold JVM has a curve. */
  private static final double HEAD_START_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** A reading that met the collector is paid for over several rests, and leaves no long gap. */
  private static final int INSTALMENTS = 4;

  private long spentNanos;
  private long owedNanos;
  private long restsUntilNanos = System.nanoTime();

  boolean allows(long nowNanos) {
    return nowNanos - restsUntilNanos >= 0;
  }

  void charge(long startNanos, long endNanos) {
    spentNanos += endNanos - startNanos;
    owedNanos += endNanos - startNanos;
    long paidNanos = owedNanos / INSTALMENTS;
    owedNanos -= paidNanos;
    double used = Math.min(1, spentNanos / HEAD_START_NANOS);
    restsUntilNanos = startNanos + (long) (Math.pow(used, 3) * paidNanos / SHARE);
  }
}
