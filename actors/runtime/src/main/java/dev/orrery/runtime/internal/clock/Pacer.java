package dev.orrery.runtime.internal.clock;

/**
 * Says when ticks are due. Deadlines are counted from one origin, so lateness never adds up to
 * drift. Times are as from {@link System#nanoTime}.
 */
final class Pacer {
  private final double periodNanos;
  private final int maxCatchUpTicks;
  private long originNanos;

  /** The number of the next deadline since the origin. */
  private long slot;

  private long skippedTicks;

  /** At a rate of 0 a tick is always due. */
  Pacer(double ticksPerSecond, int maxCatchUpTicks) {
    periodNanos = ticksPerSecond == 0 ? 0 : 1e9 / ticksPerSecond;
    this.maxCatchUpTicks = maxCatchUpTicks;
  }

  /** Forgets the deadlines that have passed: time spent paused is not owed. */
  void restart(long nowNanos) {
    if (slot == 0 || lateness(nowNanos) > 0) {
      originNanos = nowNanos;
      slot = 0;
    }
  }

  /** Takes the next tick and returns 0 if one is due, and otherwise says how long to wait. */
  long claimTick(long nowNanos) {
    long waitNanos = nanosUntilTick(nowNanos);
    if (waitNanos == 0 && periodNanos != 0) {
      long skipped = Math.max(0, (long) (lateness(nowNanos) / periodNanos) - maxCatchUpTicks);
      skippedTicks += skipped;
      slot += skipped + 1;
    }
    return waitNanos;
  }

  /** How long it is until a tick is due, or 0 if one is. */
  long nanosUntilTick(long nowNanos) {
    return periodNanos == 0 ? 0 : Math.max(0, (long) Math.ceil(-lateness(nowNanos)));
  }

  private double lateness(long nowNanos) {
    return (nowNanos - originNanos) - slot * periodNanos;
  }

  long skippedTicks() {
    return skippedTicks;
  }
}
