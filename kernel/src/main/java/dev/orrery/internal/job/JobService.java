package dev.orrery.internal.job;

import dev.orrery.Job;
import java.time.Duration;

/** What an {@link Extension} keeps for one world: a lane of workers for its own jobs. */
public interface JobService {
  /** Whether a job goes to this lane, and not to that of Java jobs. */
  boolean takes(Job<?> job);

  /** The lane's name, which labels its metrics and starts the names of its workers. */
  String lane();

  /** The most jobs that the lane runs at once. */
  int workers();

  /**
   * A job that has not returned by then ends as timed out, and its thread is interrupted. Zero
   * means never. A world with no threads has no such timeout.
   */
  Duration giveUpAfter();

  /** Is called for each worker, on its thread, before its first job, and again after a restart. */
  JobRunner newRunner();

  /** Is called once, on any thread, however the world ends. Runners may still be at work. */
  void close();
}
