package dev.orrery.internal.scheduler;

/** Runs a world's jobs. Any thread may call it, and no call waits for a job. */
public interface WorkerPool {
  /** Has a job run, unless the pool has been dismissed. */
  void launch(PendingJob job);

  /** Takes a cancelled job out of its queue, if it is still there. */
  void withdraw(PendingJob job);

  /** Cancels the jobs that are running, and runs no more. It may be called again. */
  void dismiss();
}
