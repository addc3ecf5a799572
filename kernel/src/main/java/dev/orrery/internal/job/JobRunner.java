package dev.orrery.internal.job;

import dev.orrery.Outcome;

/** Runs the jobs of one worker. One thread at a time uses it. */
public interface JobRunner {
  /** Runs one job. What it throws fails that job alone. */
  Outcome<?> perform(JobHandle handle);

  /** Is called when its worker stops or restarts, and never during {@link #perform}. */
  void close();
}
