package dev.orrery.internal.scheduler;

import dev.orrery.Job;
import dev.orrery.internal.job.Attachment;
import dev.orrery.internal.job.Extension;
import dev.orrery.internal.job.JobService;
import dev.orrery.internal.probe.ProbeSlot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all the desks of one world share: its lanes, its crew, and the rules in force. */
public final class JobScheduler {
  public final JobTracker board = new JobTracker();
  public final LimitLog limiter = new LimitLog();
  final long seed;
  final ProbeSlot probes;

  private final Set<Attachment> attachments = Collections.newSetFromMap(new IdentityHashMap<>(2));
  private Wiring wiring = Wiring.local(new InlineWorkerPool());
  private @Nullable JobRules replayedRules;

  /** The lane of Java jobs is the last. */
  private volatile List<JobService> services = List.of();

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
    /** That of a world with no threads. */
    public static Wiring local(InlineWorkerPool workerPool) {
      return new Wiring(JobRules.LOCAL, false, null, 1, workerPool, () -> {});
    }
  }

  public JobScheduler(long seed, ProbeSlot probes) {
    this.probes = probes;
    this.seed = seed;
  }

  /** Comes before any hook. If an extension throws, those before it are closed again. */
  public void open(List<Extension> extensions, Wiring given) {
    wiring = given;
    board.wakeWith(given.wake);
    limiter.setRecording(given.journaled);
    List<JobService> opened = new ArrayList<>();
    try {
      extensions.forEach(extension -> opened.add(extension.open(given.settings)));
    } catch (RuntimeException | Error e) {
      opened.forEach(service -> Closeables.quietly(service::close));
      throw e;
    }
    opened.add(new JavaJobService(given.javaWorkers));
    services = List.copyOf(opened);
  }

  /** The rules in force. */
  public JobRules rules() {
    return replayedRules == null ? wiring.rules : replayedRules;
  }

  /** Those of the replay under way, if one is. */
  public @Nullable JobRules replayedRules() {
    return replayedRules;
  }

  /** Begins or goes on with a replay under the rules that its run had, or ends it for null. */
  public void replayUnder(@Nullable JobRules rules) {
    replayedRules = rules;
    limiter.setReplaying(rules);
  }

  /** The service of that class, which must be there. */
  public <S extends JobService> S service(Class<S> type) {
    for (JobService service : services) {
      if (type.isInstance(service)) {
        return type.cast(service);
      }
    }
    throw new IllegalStateException("the model has no part that provides " + type.getSimpleName());
  }

  /** One for each lane. Any thread may ask. */
  public List<JobService> services() {
    return services;
  }

  public WorkerPool workerPool() {
    return wiring.workerPool;
  }

  /** Lets go of all that is live. Any thread may call it, and more than once. */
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
    left.forEach(attachment -> Closeables.quietly(attachment::close));
    services.forEach(service -> Closeables.quietly(service::close));
  }

  JobService serviceFor(Job<?> job) {
    List<JobService> lanes = services;
    int lane = 0;
    while (!lanes.get(lane).takes(job)) {
      lane++;
    }
    return lanes.get(lane);
  }

  /** Keeps an attachment to close with the world, and says whether that is still to come. */
  synchronized boolean keep(Attachment attachment) {
    return !closed && attachments.add(attachment);
  }

  /** Gives an attachment up, and says whether it is the caller's to close. */
  synchronized boolean letGo(Attachment attachment) {
    return attachments.remove(attachment);
  }
}
