package dev.orrery.runtime.internal.job;

import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.job.Extension;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.runtime.internal.metrics.ActorMetrics;
import dev.orrery.runtime.internal.metrics.JfrEvents;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.SupervisorStrategy;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the jobs that its router sends, on a {@link Extension.JobRunner} of its own.
 *
 * <p>What a job throws is that job's outcome. Any other failure restarts the worker with a new
 * runner, and fails the job in hand if that has no outcome yet.
 */
final class JobWorker {
  private static final Logger LOG = LoggerFactory.getLogger(JobWorker.class);

  /** Waking a thread costs many times what a small job does, so a worker spins this long first. */
  private static final long SPIN_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

  sealed interface Command extends NoSerializationVerificationNeeded {}

  /** Runs a job, and then replies with {@link JobRouter.Ready}. */
  record Run(PendingJob job, JobRouter.Routee worker) implements Command {}

  /** Gets the worker a thread, on which it replies with {@link JobRouter.Ready}. */
  record Wake(JobRouter.Routee worker) implements Command {}

  /** Stops the worker, after the job that it has. */
  record Stop() implements Command {}

  /** Stands for any failure. Pekko restarts no actor for an Error: it ends the actor system. */
  private static final class RestartException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Extension.JobService service;
  private final ActorRef<JobRouter.Command> router;
  private final JobRouter.Status lane;
  private final ActorMetrics metrics;
  private final Consumer<Throwable> onLostMessage;
  private Extension.@Nullable JobRunner runner;

  JobWorker(
      Extension.JobService service,
      ActorRef<JobRouter.Command> router,
      JobRouter.Status lane,
      ActorMetrics metrics,
      Consumer<Throwable> onLostMessage) {
    this.service = service;
    this.router = router;
    this.lane = lane;
    this.metrics = metrics;
    this.onLostMessage = onLostMessage;
  }

  Behavior<Command> behavior() {
    Behavior<Command> working =
        Behaviors.receive(
            (unused, command) -> onMessage(command), (unused, signal) -> onSignal(signal));
    return Behaviors.supervise(working)
        .onFailure(SupervisorStrategy.restart().withLoggingEnabled(false));
  }

  private Behavior<Command> onMessage(Command command) {
    boolean healthy = true;
    try {
      if (command instanceof Run run) {
        healthy = tryPerform(run.job);
        askForJob(run.worker);
      } else if (command instanceof Wake wake) {
        askForJob(wake.worker);
      } else {
        return Behaviors.stopped();
      }
    } catch (Throwable thrown) {
      onLostMessage.accept(thrown);
    }
    if (!healthy) {
      throw new RestartException();
    }
    return Behaviors.same();
  }

  private Behavior<Command> onSignal(Signal signal) {
    if (runner != null && (signal instanceof PreRestart || signal instanceof PostStop)) {
      Failures.closeQuietly(runner::close);
      runner = null;
    }
    return Behaviors.same();
  }

  /** Settles a job, and says whether the worker came through that with no failure of its own. */
  private boolean tryPerform(PendingJob job) {
    try {
      metrics.begin();
      perform(job);
      return true;
    } catch (OutOfMemoryError full) {
      // A restart or a log line would need memory too, and the next job may find some again.
      job.fail(full);
      return true;
    } catch (Throwable thrown) {
      job.fail(thrown);
      LOG.warn("{} failed outside {}, and is restarted", metrics.name, job, thrown);
      return false;
    } finally {
      metrics.end();
      // A cancelled job leaves its thread interrupted.
      Thread.interrupted();
    }
  }

  private void perform(PendingJob job) {
    JfrEvents.Job event = JfrEvents.begin(new JfrEvents.Job());
    job.perform(this::runner);
    if (event != null) {
      event.job = job.label();
      event.lane = service.lane();
      event.dimension = job.dimension();
      event.outcome = job.status().name().toLowerCase(Locale.ROOT);
      event.commit();
    }
  }

  private Extension.JobRunner runner() {
    runner = runner == null ? service.newRunner() : runner;
    return runner;
  }

  private void askForJob(JobRouter.Routee self) {
    self.spinning = true;
    router.tell(new JobRouter.Ready(self));
    if (!self.spinning) {
      return;
    }
    long startNanos = System.nanoTime();
    while (self.spinning
        && lane.submitted.isEmpty()
        && System.nanoTime() - startNanos < SPIN_NANOS) {
      Thread.onSpinWait();
    }
    // While a worker spins, dimensions leave it to that worker to tell the router of new jobs.
    if (self.spinning && !lane.submitted.isEmpty()) {
      router.tell(new JobRouter.TakeBatch());
    }
    if (self.spinning) {
      self.spinning = false;
      router.tell(new JobRouter.TakeBatch());
    }
  }
}
