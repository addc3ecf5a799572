package dev.orrery.runtime.internal.job;

import dev.orrery.internal.job.JobService;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.internal.scheduler.WorkerPool;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.Behavior;
import org.jspecify.annotations.Nullable;

/** The worker actors of one simulation. A lane is made for its first job. */
public final class ActorWorkerPool implements WorkerPool {
  private final Site site;
  private final SimulationMetrics watch;

  /** There are one or two, so a list is the quickest to search. */
  private volatile List<JobLane> lanes = List.of();

  private boolean dismissed;

  /** What workers need from their runtime. Any thread may call it. */
  public interface Site {
    /** Spawns an actor on the job threads, with a number after its name. */
    void spawn(String name, Behavior<?> worker);

    /** Runs a check again and again, until the result is cancelled. */
    Future<?> every(long periodNanos, Runnable check);

    /** Passes on what struck a worker outside any job. */
    void report(Throwable thrown);
  }

  public ActorWorkerPool(Site site, SimulationMetrics watch) {
    this.site = site;
    this.watch = watch;
  }

  public LaneLoad loadOf(JobService service) {
    JobLane lane = find(service);
    return lane == null ? new LaneLoad(service.lane(), 0, 0, service.workers()) : lane.load();
  }

  @Override
  public void launch(PendingJob ticket) {
    JobLane lane = find(ticket.service());
    lane = lane == null ? open(ticket.service()) : lane;
    if (lane != null) {
      lane.add(ticket);
    }
  }

  @Override
  public void withdraw(PendingJob ticket) {
    JobLane lane = find(ticket.service());
    if (lane != null) {
      lane.remove(ticket);
    }
  }

  @Override
  public void dismiss() {
    synchronized (this) {
      dismissed = true;
    }
    lanes.forEach(JobLane::close);
  }

  /** Once it is dismissed: when the last worker will have stopped. */
  public CompletableFuture<?> whenGone() {
    return CompletableFuture.allOf(
        lanes.stream().map(lane -> lane.ended).toArray(CompletableFuture<?>[]::new));
  }

  /** The jobs that workers hold. */
  public List<PendingJob> running() {
    return lanes.stream().flatMap(lane -> lane.running().stream()).toList();
  }

  private @Nullable JobLane find(JobService service) {
    for (JobLane lane : lanes) {
      if (lane.service == service) {
        return lane;
      }
    }
    return null;
  }

  private synchronized @Nullable JobLane open(JobService service) {
    if (!dismissed && find(service) == null) {
      lanes = Stream.concat(lanes.stream(), Stream.of(new JobLane(service, site, watch))).toList();
    }
    return find(service);
  }
}
