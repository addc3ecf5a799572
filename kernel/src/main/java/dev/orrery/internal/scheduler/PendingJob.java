package dev.orrery.internal.scheduler;

import dev.orrery.Dimension;
import dev.orrery.Event;
import dev.orrery.Job;
import dev.orrery.JobId;
import dev.orrery.Outcome;
import dev.orrery.RandomStream;
import dev.orrery.internal.access.SplitMix;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.job.JobHandle;
import dev.orrery.internal.job.JobRunner;
import dev.orrery.internal.job.JobService;
import dev.orrery.internal.job.Labelled;
import dev.orrery.internal.job.NamedJob;
import dev.orrery.internal.value.SavedNames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One pending job: where its dimension and its worker meet.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>It is settled once: by its performer, by the backstop, or by being cancelled.
 *   <li>A thread is interrupted only while it is the runner, under this lock. So a worker that
 *       clears its flag after {@link #perform} carries no interrupt into its next job.
 * </ul>
 */
public final class PendingJob implements JobHandle {
  /** Earliest due first, then in the order of submission. */
  public static final Comparator<PendingJob> BY_URGENCY =
      (one, other) ->
          one.dueTick != other.dueTick
              ? Long.compare(one.dueTick, other.dueTick)
              : Long.compare(one.id, other.id);

  private static final Logger LOG = LoggerFactory.getLogger(PendingJob.class);

  /** Made beforehand, for when there is no memory left to say more. */
  private static final OutcomeValue<?> OUT_OF_MEMORY =
      OutcomeValue.of(Outcome.Status.FAILED, OutOfMemoryError.class.getName());

  final long id;
  private final DimensionJobs jobs;
  private final Job<?> job;
  private final String label;
  private final JobService service;
  private final @Nullable BiConsumer<Dimension, Outcome<?>> callback;

  // The dimension's own. The due tick does not change once it is launched.
  long dueTick;
  int row;
  boolean launched;

  /** When it was launched, if there was a probe then, and otherwise 0. */
  long launchedNanos;

  private volatile @Nullable OutcomeValue<?> outcome;
  private volatile boolean cancelled;
  private volatile String place = "";
  private @Nullable Thread runner;
  private boolean awaited;

  /** The runner's own. */
  private @Nullable Map<String, RandomStream> streams;

  PendingJob(
      DimensionJobs jobs,
      long id,
      long dueTick,
      Job<?> job,
      @Nullable BiConsumer<Dimension, Outcome<?>> callback) {
    this.jobs = jobs;
    this.id = id;
    this.dueTick = dueTick;
    this.job = job;
    this.callback = callback;
    service = jobs.scheduler.serviceFor(job);
    if (job instanceof Labelled labelled) {
      label = labelled.label();
    } else {
      label = job instanceof Record ? job.getClass().getSimpleName() : "job";
    }
  }

  @Override
  public Job<?> job() {
    return job;
  }

  @Override
  public JobId id() {
    return new JobId(id);
  }

  @Override
  public int ordinal() {
    return Ids.ordinalOf(id);
  }

  @Override
  public String dimension() {
    return jobs.dimension;
  }

  @Override
  public RandomStream random(String name) {
    streams = streams == null ? new HashMap<>() : streams;
    return streams.computeIfAbsent(
        Names.check("random stream", name),
        unused ->
            new SplitMix(
                null,
                new long[] {new Hasher().add(jobs.scheduler.seed).add(id).add(name).value()}));
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public void runsAt(String place) {
    this.place = place;
  }

  public String label() {
    return label;
  }

  /** The lane that it belongs to. */
  public JobService service() {
    return service;
  }

  /** What gets the outcome of an anonymous job. A named one has none. */
  public @Nullable BiConsumer<Dimension, Outcome<?>> callback() {
    return callback;
  }

  /** The time since it went to its lane, or -1 if there was no probe then. */
  long ageNanos() {
    return launchedNanos == 0 ? -1 : System.nanoTime() - launchedNanos;
  }

  /** How it has ended on its worker's side. It must be settled. */
  public Outcome.Status status() {
    OutcomeValue<?> ending = outcome;
    return ending == null ? Outcome.Status.CANCELLED : ending.status();
  }

  public boolean isDue() {
    return dueTick != NamedJob.WHEN_READY;
  }

  public boolean isSettled() {
    return outcome != null || cancelled;
  }

  /** The thread that is running it, if one is. */
  public synchronized @Nullable Thread runner() {
    return runner;
  }

  /** The event for its end. */
  public Event.JobEnded ended(Outcome.Status status, String reason) {
    return new Event.JobEnded(id(), label, status, reason);
  }

  /** Runs the job on this thread, unless it is settled. Whatever goes wrong is its outcome. */
  public void perform(Supplier<JobRunner> runner) {
    if (!begin()) {
      return;
    }
    OutcomeValue<?> ending = OUT_OF_MEMORY;
    try {
      ending = forTheWorld(runner.get().perform(this));
    } catch (Throwable thrown) {
      // Describing the failure calls the job's own code, which may throw again.
      ending = OutcomeValue.of(Outcome.Status.FAILED, thrown.getClass().getName());
      ending = failure(thrown);
    } finally {
      finish(ending);
    }
  }

  /** Ends the job as failed, unless it is settled, because its worker could not run it. */
  public synchronized void fail(Throwable cause) {
    settle(
        cause instanceof OutOfMemoryError
            ? OUT_OF_MEMORY
            : OutcomeValue.of(Outcome.Status.FAILED, cause.getClass().getName()));
  }

  /** Ends it as timed out, unless it is settled, and tells the runner to stop. */
  public synchronized void giveUp(String reason) {
    settle(OutcomeValue.of(Outcome.Status.TIMED_OUT, place + reason));
    cancel();
  }

  /** Tells the runner to stop, or sees to it that there never is one. */
  public synchronized void cancel() {
    cancelled = true;
    if (runner != null) {
      runner.interrupt();
    }
    release();
  }

  @Override
  public String toString() {
    return label.equals("job") ? id().toString() : id() + " (" + label + ")";
  }

  /** Has the board told when it is settled, and says whether that is yet to come. */
  synchronized boolean await() {
    if (!isSettled() && !awaited) {
      awaited = true;
      jobs.scheduler.board.expectOne();
    }
    return awaited;
  }

  /** Null for a job that was cancelled before it had an outcome. */
  @Nullable JobResult result() {
    OutcomeValue<?> ending = outcome;
    return ending == null
        ? null
        : new JobResult(id, callback == null ? SavedNames.of(job.getClass()) : "", ending);
  }

  OutcomeValue<?> failure(Throwable thrown) {
    // What an interrupt makes a job throw is no news.
    if (!cancelled) {
      LOG.warn("{} failed", Names.hook(toString(), dimension()), thrown);
    }
    return OutcomeValue.failed(thrown).forTheWorld();
  }

  private synchronized boolean begin() {
    runner = isSettled() ? null : Thread.currentThread();
    return runner != null;
  }

  private synchronized void finish(OutcomeValue<?> ending) {
    runner = null;
    streams = null;
    settle(ending);
  }

  private void settle(OutcomeValue<?> ending) {
    if (!isSettled()) {
      outcome = ending;
      if (!isDue()) {
        jobs.markReady(this);
      }
      release();
    }
  }

  private void release() {
    if (awaited) {
      awaited = false;
      jobs.scheduler.board.gotOne();
    }
  }

  private static OutcomeValue<?> forTheWorld(Outcome<?> outcome) {
    if (outcome instanceof OutcomeValue<?> ending) {
      return ending.forTheWorld();
    }
    return outcome.succeeded()
        ? OutcomeValue.done(outcome.result())
        : OutcomeValue.of(outcome.status(), outcome.reason());
  }
}
