package dev.orrery.internal.scheduler;

import dev.orrery.Job;
import dev.orrery.Outcome;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.job.JobHandle;
import dev.orrery.internal.job.JobRunner;
import dev.orrery.internal.job.JobService;
import java.time.Duration;

/** The lane of the jobs that no extension takes. It has no state, so all share one performer. */
record JavaJobService(int workers) implements JobService, JobRunner {
  @Override
  public boolean takes(Job<?> job) {
    return true;
  }

  @Override
  public String lane() {
    return "java";
  }

  @Override
  public Duration giveUpAfter() {
    return Duration.ZERO;
  }

  @Override
  public JobRunner newRunner() {
    return this;
  }

  @Override
  public Outcome<?> perform(JobHandle ticket) {
    try {
      return OutcomeValue.done(ticket.job().run(ticket));
    } catch (Exception thrown) {
      return ((PendingJob) ticket).failure(thrown);
    }
  }

  @Override
  public void close() {}
}
