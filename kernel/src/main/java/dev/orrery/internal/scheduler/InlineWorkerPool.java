package dev.orrery.internal.scheduler;

import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.job.Extension;
import java.util.IdentityHashMap;

/** The worker pool of a world with no threads. It runs a job only when its driver says so. */
public final class InlineWorkerPool implements JobScheduler.WorkerPool {
  private final IdentityHashMap<Extension.JobService, Extension.JobRunner> runners =
      new IdentityHashMap<>(2);

  @Override
  public void launch(PendingJob job) {}

  @Override
  public void withdraw(PendingJob job) {}

  /** Runs a job on this thread. */
  public void perform(PendingJob job) {
    job.perform(() -> runners.computeIfAbsent(job.service(), Extension.JobService::newRunner));
  }

  @Override
  public void dismiss() {
    runners.values().forEach(runner -> Failures.closeQuietly(runner::close));
    runners.clear();
  }
}
