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
import dev.orrery.internal.job.Extension;
import dev.orrery.internal.job.JobTable.NamedJob;
import dev.orrery.internal.model.AnswerTypes;
import dev.orrery.internal.value.SavedNames;
import java.lang.reflect.Type;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One pending job, which its dimension and its worker share. Its lock decides between a result, a
 * timeout and a cancel, which come from three threads.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>It is settled once: by its worker, by a timeout, or by being cancelled.
 *   <li>A thread is interrupted only while it is the runner, under this lock. So a worker that
 *       clears its flag after {@link #perform} carries no interrupt into its next job.
 * </ul>
 */
public final class PendingJob implements Extension.JobHandle {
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

  private static final ClassValue<Type> RESULT_TYPES =
      new ClassValue<>() {
        @Override
        protected Type computeValue(Class<?> type) {
          return AnswerTypes.ofJob(type);
        }
      };

  final long id;
  private final DimensionJobs jobs;
  private final Job<?> job;
  private final String label;
  private final Extension.JobService service;
  private final @Nullable BiConsumer<Dimension, Outcome<?>> callback;

  // Only the dimension uses these. The due tick does not change once the job is launched.
  long dueTick;
  int row;
  boolean launched;

  /** When the job was launched, if there was a probe then, and otherwise 0. */
  long launchedNanos;

  private volatile @Nullable OutcomeValue<?> outcome;
  private volatile boolean cancelled;
  private volatile String place = "";
  private @Nullable Thread runner;
  private boolean awaited;

  /** Only the thread that runs the job uses them. */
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
    if (job instanceof Extension.Labelled labelled) {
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
  public Type resultType() {
    return RESULT_TYPES.get(job.getClass());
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

  /** The lane that the job belongs to. */
  public Extension.JobService service() {
    return service;
  }

  /** What gets the outcome of an anonymous job. A named one has none. */
  public @Nullable BiConsumer<Dimension, Outcome<?>> callback() {
    return callback;
  }

  /** The time since the job went to its lane, or -1 if there was no probe then. */
  long ageNanos() {
    return launchedNanos == 0 ? -1 : System.nanoTime() - launchedNanos;
  }

  /** How the job has ended on its worker's side. It must be settled. */
  public Outcome.Status status() {
    OutcomeValue<?> value = outcome;
    return value == null ? Outcome.Status.CANCELLED : value.status();
  }

  public boolean isDue() {
    return dueTick != NamedJob.WHEN_READY;
  }

  public boolean isSettled() {
    return outcome != null || cancelled;
  }

  /** The thread that is running the job, if one is. */
  public synchronized @Nullable Thread runner() {
    return runner;
  }

  /** The event for the job's end. */
  public Event.JobEnded ended(Outcome.Status status, String reason) {
    return new Event.JobEnded(id(), label, status, reason);
  }

  /** Runs the job on this thread, unless it is settled. Whatever goes wrong is its outcome. */
  public void perform(Supplier<Extension.JobRunner> runner) {
    if (!begin()) {
      return;
    }
    OutcomeValue<?> value = OUT_OF_MEMORY;
    try {
      value = ((OutcomeValue<?>) runner.get().perform(this)).forTheWorld();
    } catch (Throwable thrown) {
      // Describing the failure calls the job's own code, which may throw again.
      value = OutcomeValue.of(Outcome.Status.FAILED, thrown.getClass().getName());
      value = failure(thrown);
    } finally {
      finish(value);
    }
  }

  /** Ends the job as failed, unless it is settled, because its worker could not run it. */
  public synchronized void fail(Throwable cause) {
    settle(
        cause instanceof OutOfMemoryError
            ? OUT_OF_MEMORY
            : OutcomeValue.of(Outcome.Status.FAILED, cause.getClass().getName()));
  }

  /** Ends the job as timed out, unless it is settled, and interrupts its thread. */
  public synchronized void giveUp(String reason) {
    settle(OutcomeValue.of(Outcome.Status.TIMED_OUT, place + reason));
    cancel();
  }

  /** Interrupts the job's thread, or keeps the job from ever starting. */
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

  /** Has the tracker count the job until it is settled, and says whether that is yet to come. */
  synchronized boolean await() {
    if (!isSettled() && !awaited) {
      awaited = true;
      jobs.scheduler.tracker.addAwaited();
    }
    return awaited;
  }

  /** Null for a job that was cancelled before it had an outcome. */
  @Nullable JobResult result() {
    OutcomeValue<?> value = outcome;
    return value == null
        ? null
        : new JobResult(id, callback == null ? SavedNames.of(job.getClass()) : "", value);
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

  private synchronized void finish(OutcomeValue<?> value) {
    runner = null;
    streams = null;
    settle(value);
  }

  private void settle(OutcomeValue<?> value) {
    if (!isSettled()) {
      outcome = value;
      if (!isDue()) {
        jobs.markReady(this);
      }
      release();
    }
  }

  private void release() {
    if (awaited) {
      awaited = false;
      jobs.scheduler.tracker.removeAwaited();
    }
  }

  /**
   * The outcome of one job, on its way into a tick and into the journal.
   *
   * @param type the simple name of a named job's record, which tells a reader the type of the
   *     result, or no text for an anonymous job
   */
  public record JobResult(long id, String type, OutcomeValue<?> outcome) {
    /**
     * Whether the job is anonymous, so that its result may be any object and cannot be journaled.
     */
    public boolean isAnonymous() {
      return type.isEmpty();
    }

    /** The outcome as the journal holds it, which is without an anonymous job's result. */
    public JobResult forTheJournal() {
      return isAnonymous() ? new JobResult(id, type, OutcomeValue.done(null)) : this;
    }
  }
}
