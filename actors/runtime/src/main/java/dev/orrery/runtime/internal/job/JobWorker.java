package dev.orrery.runtime.internal.job;

import dev.orrery.internal.job.JobRunner;
import dev.orrery.internal.scheduler.Closeables;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.runtime.internal.metrics.ActorMetrics;
import dev.orrery.runtime.internal.metrics.JfrEvents;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ExtensibleBehavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.TypedActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** Takes jobs from its lane until there are none, and then waits to be woken. */
final class JobWorker extends ExtensibleBehavior<JobWorker.Work> {
  /** Look at the queue. */
  record Work() implements NoSerializationVerificationNeeded {}

  // Guarded by the lane.
  @Nullable PendingJob ticket;
  long sinceNanos;
  boolean dismissed;
  boolean replaced;

  final ActorMetrics tally;
  private final JobLane lane;
  private final ActorWorkerPool.Site site;
  private final Supplier<JobRunner> ownRunner = this::runner;
  private volatile @Nullable ActorRef<Work> self;
  private @Nullable JobRunner runner;

  JobWorker(JobLane lane, ActorWorkerPool.Site site, ActorMetrics tally) {
    this.tally = tally;
    this.lane = lane;
    this.site = site;
  }

  /** Has it look at the queue. The first call spawns its actor. */
  void wake() {
    ActorRef<Work> actor = self;
    tally.posted();
    if (actor != null) {
      actor.tell(new Work());
      return;
    }
    try {
      site.spawn(
          tally.role,
          Behaviors.<Work>setup(
              context -> {
                self = context.getSelf();
                context.getSelf().tell(new Work());
                return this;
              }));
    } catch (RuntimeException | Error refused) {
      // Closing must not wait for an actor that never was.
      lane.forget(this);
      throw refused;
    }
  }

  @Override
  public Behavior<Work> receive(TypedActorContext<Work> context, Work work) {
    tally.taken();
    try {
      for (PendingJob next = lane.take(this); next != null; next = lane.take(this)) {
        perform(next);
      }
      return dismissed ? Behaviors.stopped() : Behaviors.same();
    } catch (Throwable thrown) {
      // An Error that reached Pekko would end the actor system, which may be the host's.
      site.report(thrown);
      return Behaviors.stopped();
    }
  }

  @Override
  public Behavior<Work> receiveSignal(TypedActorContext<Work> context, Signal signal) {
    if (signal instanceof PostStop) {
      if (runner != null) {
        Closeables.quietly(runner::close);
      }
      lane.forget(this);
    }
    return Behaviors.same();
  }

  private void perform(PendingJob next) {
    tally.beginAfter(next.ageNanos());
    try {
      JfrEvents.Job event = JfrEvents.begin(new JfrEvents.Job());
      next.perform(ownRunner);
      if (event != null) {
        event.job = next.label();
        event.lane = lane.service.lane();
        event.dimension = next.dimension();
        event.outcome = next.status().name().toLowerCase(Locale.ROOT);
        event.commit();
      }
    } catch (OutOfMemoryError whileTellingOfAFailure) {
      // The job has its outcome all the same, and the next may find memory again.
    } finally {
      tally.end();
      Thread.interrupted();
    }
  }

  private JobRunner runner() {
    runner = runner == null ? lane.service.newRunner() : runner;
    return runner;
  }
}
