package dev.orrery.internal.scheduler;

import dev.orrery.internal.job.NamedJob;
import dev.orrery.internal.timer.Timer;

/**
 * The settings for jobs that a model can observe, and that a replay therefore takes from its
 * journal.
 *
 * @param dueAfterTicks when a job that names no tick is due, or 0 to deliver it when it is ready
 * @param queueLimit how many undelivered jobs a dimension may have
 * @param formatOne whether the rules come from a journal of format 1
 */
public record JobRules(long dueAfterTicks, int queueLimit, boolean formatOne) {
  /** The rules of a world with no threads. */
  public static final JobRules LOCAL = new JobRules(1, 1_000_000);

  /** The rules of a live run. */
  public JobRules(long dueAfterTicks, int queueLimit) {
    this(dueAfterTicks, queueLimit, false);
  }

  /** The due tick of a job that starts in a tick, where 0 ticks means that it names none. */
  long dueTick(long tick, long dueTicks) {
    long ticks = dueTicks == 0 ? dueAfterTicks : dueTicks;
    return ticks == 0 ? NamedJob.WHEN_READY : Timer.after(tick, ticks);
  }
}
