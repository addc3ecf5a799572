package dev.orrery.internal.scheduler;

/** Those who run a world's jobs. Any thread may call it, and no call waits for a job. */
public interface WorkerPool {
  /** Sees to it that the ticket is performed, unless the crew has been dismissed. */
  void launch(PendingJob ticket);

  /** Takes a cancelled ticket out of its queue, if it is still there. */
  void withdraw(PendingJob ticket);

  /** Cancels the jobs that are running, and runs no more. It may be called again. */
  void dismiss();
}
