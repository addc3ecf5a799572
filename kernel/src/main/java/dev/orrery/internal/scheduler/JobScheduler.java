package dev.orrery.internal.scheduler;

import dev.orrery.Job;
import dev.orrery.Outcome;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.job.Extension;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.job.JobTable.NamedJob;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.timer.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the jobs of all dimensions in one world share: the lanes, the worker pool and the rules in
 * force. Its lock has each attachment closed once, since the world may end on any thread.
 */
public final class JobScheduler {
  public final JobTracker tracker = new JobTracker();
  public final LimitLog limiter = new LimitLog();
  final long seed;
  final Probe.Slot probes;

  private final Set<Attachment> attachments = Collections.newSetFromMap(new IdentityHashMap<>(2));
  private Wiring wiring = Wiring.local(new InlineWorkerPool(), null);
  private @Nullable JobRules replayedRules;

  /** The lane of Java jobs is the last. */
  private volatile List<Extension.JobService> services = List.of();

  private boolean closed;

  /**
   * What a driver decides.
   *
   * @param settings for the model's extensions
   * @param wake asks for a boundary soon, since the jobs that a tick waits for are done
   */
  public record Wiring(
      JobRules rules,
      boolean journaled,
      @Nullable Object settings,
      int javaWorkers,
      WorkerPool workerPool,
      Runnable wake) {
    /** The wiring of a world with no threads. */
    public static Wiring local(InlineWorkerPool workerPool, @Nullable Object settings) {
      return new Wiring(JobRules.LOCAL, false, settings, 1, workerPool, () -> {});
    }
  }

  /** The lane of the jobs that no extension takes. It has no state, so it is its own runner. */
  private record JavaJobs(int workers) implements Extension.JobService, Extension.JobRunner {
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
    public Extension.JobRunner newRunner() {
      return this;
    }

    @Override
    public Outcome<?> perform(Extension.JobHandle handle) {
      try {
        return OutcomeValue.done(handle.job().run(handle));
      } catch (Exception thrown) {
        return ((PendingJob) handle).failure(thrown);
      }
    }

    @Override
    public void close() {}
  }

  public JobScheduler(long seed, Probe.Slot probes) {
    this.probes = probes;
    this.seed = seed;
  }

  /**
   * Opens the extensions, before any hook runs. If one throws, those before it are closed again.
   */
  public void open(List<Extension> extensions, Wiring given) {
    wiring = given;
    tracker.wakeWith(given.wake);
    limiter.setRecording(given.journaled);
    List<Extension.JobService> opened = new ArrayList<>();
    try {
      extensions.forEach(extension -> opened.add(extension.open(given.settings)));
    } catch (RuntimeException | Error e) {
      opened.forEach(service -> Failures.closeQuietly(service::close));
      throw e;
    }
    opened.add(new JavaJobs(given.javaWorkers));
    services = List.copyOf(opened);
  }

  /** The rules in force. */
  public JobRules rules() {
    return replayedRules == null ? wiring.rules : replayedRules;
  }

  /** The rules of the replay under way, or null outside a replay. */
  public @Nullable JobRules replayedRules() {
    return replayedRules;
  }

  /** Begins or continues a replay under the rules that its run had. Null ends the replay. */
  public void replayUnder(@Nullable JobRules rules) {
    replayedRules = rules;
    limiter.setReplaying(rules != null, rules != null && rules.formatOne);
  }

  /** The service of that class, which must be there. */
  public <S extends Extension.JobService> S service(Class<S> type) {
    for (Extension.JobService service : services) {
      if (type.isInstance(service)) {
        return type.cast(service);
      }
    }
    throw new IllegalStateException("the model has no part that provides " + type.getSimpleName());
  }

  /** The service of each lane. Any thread may ask. */
  public List<Extension.JobService> services() {
    return services;
  }

  /** The jobs that the next tick is waiting for, by ordinal. Any thread may ask. */
  public Stream<PendingJob> awaited() {
    return tracker.awaited();
  }

  public WorkerPool workerPool() {
    return wiring.workerPool;
  }

  /** Closes the workers, attachments and services. Any thread may call it, and more than once. */
  public void close() {
    List<Attachment> left;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      left = List.copyOf(attachments);
      attachments.clear();
    }
    workerPool().dismiss();
    left.forEach(attachment -> Failures.closeQuietly(attachment::close));
    services.forEach(service -> Failures.closeQuietly(service::close));
  }

  Extension.JobService serviceFor(Job<?> job) {
    List<Extension.JobService> lanes = services;
    int lane = 0;
    while (!lanes.get(lane).takes(job)) {
      lane++;
    }
    return lanes.get(lane);
  }

  /** Has an attachment closed with the world. False means that the world is closed already. */
  synchronized boolean register(Attachment attachment) {
    return !closed && attachments.add(attachment);
  }

  /** Takes an attachment off the list, and says whether it is now the caller's to close. */
  synchronized boolean unregister(Attachment attachment) {
    return attachments.remove(attachment);
  }

  /**
   * The settings for jobs that a model can observe, and that a replay therefore takes from its
   * journal.
   *
   * @param dueAfterTicks when a job that names no tick is due, or 0 to deliver it when it is ready
   * @param queueLimit how many undelivered jobs a dimension may have
   * @param formatOne whether the rules come from a journal of format 1
   */
  public record JobRules(long dueAfterTicks, int queueLimit, boolean formatOne) {
    /** The rules of a world with no threads. */
    public static final JobRules LOCAL = new JobRules(1, 1_000_000);

    /** The rules of a live run. */
    public JobRules(long dueAfterTicks, int queueLimit) {
      this(dueAfterTicks, queueLimit, false);
    }

    /** The due tick of a job that starts in a tick, where 0 ticks means that it names none. */
    long dueTick(long tick, long dueTicks) {
      long ticks = dueTicks == 0 ? dueAfterTicks : dueTicks;
      return ticks == 0 ? NamedJob.WHEN_READY : Timer.after(tick, ticks);
    }
  }

  /** Runs a world's jobs. Any thread may call it, and no call waits for a job. */
  public interface WorkerPool {
    /** Has a job run, unless the pool has been dismissed. */
    void launch(PendingJob job);

    /** Takes a cancelled job out of its queue, if it is still there. */
    void withdraw(PendingJob job);

    /** Cancels the jobs that are running, and runs no more. It may be called again. */
    void dismiss();
  }

  /** The worker pool of a world with no threads. It runs a job only when its driver says so. */
  public static final class InlineWorkerPool implements JobScheduler.WorkerPool {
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
}
