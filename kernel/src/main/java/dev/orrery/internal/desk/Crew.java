package dev.orrery.internal.desk;

/** Those who run a world's jobs. Any thread may call it, and no call waits for a job. */
public interface Crew {
  /** Sees to it that the ticket is performed, unless the crew has been dismissed. */
  void launch(LiveTicket ticket);

  /** Takes a cancelled ticket out of its queue, if it is still there. */
  void withdraw(LiveTicket ticket);

  /** Cancels the jobs that are running, and runs no more. It may be called again. */
  void dismiss();
}
