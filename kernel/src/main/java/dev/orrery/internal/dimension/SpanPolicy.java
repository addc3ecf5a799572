package dev.orrery.internal.dimension;

import org.jspecify.annotations.Nullable;

/** Decides, from the times of a dimension's ticks, when it should span nodes and when no longer. */
final class SpanPolicy {
  /** So many slow ticks in a row come before a try. A JVM's first tick is slow anyway. */
  private static final int SLOW_TICKS = 2;

  /** Spanning is judged by the mean of so many ticks. */
  static final int TRIAL_TICKS = 16;

  private static final int MAX_PAUSE_TICKS = 1024;

  /** With 0 it spans whenever it can. */
  private final long thresholdNanos;

  private int slowTicks;
  private long aloneNanos;

  /** It doubles after each try that has not lasted two trials, and so may not have paid. */
  private int pauseTicks = 1;

  private int pauseLeft;
  private long spannedTicks;
  private long trialNanos;
  private long trialWaitNanos;

  SpanPolicy(long thresholdNanos) {
    this.thresholdNanos = thresholdNanos;
  }

  boolean wantsToSpan() {
    return thresholdNanos == 0 || (slowTicks == SLOW_TICKS && pauseLeft == 0);
  }

  void noteTickAlone(long nanos) {
    aloneNanos = nanos;
    slowTicks = nanos < thresholdNanos ? 0 : Math.min(slowTicks + 1, SLOW_TICKS);
    pauseLeft = Math.max(0, pauseLeft - 1);
  }

  /** Counts the time of work between ticks that one node would not have had. */
  void noteGather(long nanos) {
    trialNanos += nanos;
    trialWaitNanos += nanos;
  }

  /**
   * Takes the time of a tick on that many nodes, and the part of it for which the home has waited.
   *
   * @return why spanning should end, or null
   */
  @Nullable String noteTickSpanning(long nanos, long waitNanos, int nodes) {
    trialNanos += nanos;
    trialWaitNanos += waitNanos;
    if (++spannedTicks % TRIAL_TICKS != 0 || thresholdNanos == 0) {
      return null;
    }
    long mean = trialNanos / TRIAL_TICKS;
    // The load may have changed since the last tick on one node, and the home's share shows that.
    long aloneNow = nodes * (trialNanos - trialWaitNanos) / TRIAL_TICKS;
    trialNanos = 0;
    trialWaitNanos = 0;
    if (mean > Math.min(aloneNanos, aloneNow)) {
      return "spanning has not made its ticks faster";
    }
    return aloneNow < thresholdNanos / 2 ? "its ticks have become short" : null;
  }

  /** A try has ended, or could not begin. */
  void noteEnd() {
    pauseTicks = spannedTicks > 2 * TRIAL_TICKS ? 1 : Math.min(2 * pauseTicks, MAX_PAUSE_TICKS);
    pauseLeft = pauseTicks;
    slowTicks = 0;
    spannedTicks = 0;
    trialNanos = 0;
    trialWaitNanos = 0;
  }

  /** The nodes have changed, so the tries so far say nothing of the next. */
  void forgetTries() {
    pauseTicks = 1;
    pauseLeft = 0;
  }
}
