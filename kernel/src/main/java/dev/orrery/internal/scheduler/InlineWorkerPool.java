package dev.orrery.internal.scheduler;

import dev.orrery.internal.job.JobRunner;
import dev.orrery.internal.job.JobService;
import java.util.IdentityHashMap;

/** The crew of a world with no threads. It runs a job only when its driver says so. */
public final class InlineWorkerPool implements WorkerPool {
  private final IdentityHashMap<JobService, JobRunner> performers = new IdentityHashMap<>(2);

  @Override
  public void launch(PendingJob ticket) {}

  @Override
  public void withdraw(PendingJob ticket) {}

  /** Runs a job on this thread. */
  public void perform(PendingJob ticket) {
    ticket.perform(() -> performers.computeIfAbsent(ticket.service(), JobService::newRunner));
  }

  @Override
  public void dismiss() {
    performers.values().forEach(runner -> Closeables.quietly(runner::close));
    performers.clear();
  }
}
