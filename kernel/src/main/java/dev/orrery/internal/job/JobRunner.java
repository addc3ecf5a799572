package dev.orrery.internal.job;

import dev.orrery.Outcome;

/** Runs the jobs of one worker. One thread at a time uses it. */
public interface JobRunner {
  /** What it throws fails that job alone. */
  Outcome<?> perform(JobHandle ticket);

  /** Is called when its worker ends, and never during {@link #perform}. */
  void close();
}
