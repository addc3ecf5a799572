package dev.orrery.runtime.internal.job;

import dev.orrery.internal.job.Extension.JobService;
import dev.orrery.internal.scheduler.JobScheduler.WorkerPool;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.thread.StackProbe;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * Sends one simulation's jobs to the {@link JobRouter} of their lane, which it spawns for the
 * lane's first job. Its lock keeps two dimensions from spawning one each, or one after the
 * dismissal.
 */
public final class ActorWorkerPool implements WorkerPool {
  private final JobPool pool;
  private final SimulationMetrics metrics;

  /** There are one or two, so a list is the quickest to search. */
  private final List<Lane> lanes = new CopyOnWriteArrayList<>();

  private volatile boolean dismissed;

  private record Lane(
      JobService service, ActorRef<JobRouter.Command> router, JobRouter.Status status) {
    void tell(JobRouter.Command command) {
      StackProbe.check();
      Waiting.ignoringInterrupt(() -> router.tell(command));
    }
  }

  public ActorWorkerPool(JobPool pool, SimulationMetrics metrics) {
    this.pool = pool;
    this.metrics = metrics;
  }

  @Override
  public void launch(PendingJob job) {
    Lane lane = find(job.service());
    lane = lane == null ? open(job.service()) : lane;
    if (lane != null && !dismissed) {
      lane.status.submitted.add(job);
      if (lane.status.wantsNotice) {
        lane.tell(new JobRouter.TakeBatch());
      }
    }
  }

  @Override
  public void withdraw(PendingJob job) {
    Lane lane = find(job.service());
    if (lane != null && !dismissed) {
      lane.tell(new JobRouter.Withdraw(job));
    }
  }

  @Override
  public void dismiss() {
    synchronized (this) {
      if (dismissed) {
        return;
      }
      dismissed = true;
    }
    lanes.forEach(lane -> lane.tell(new JobRouter.Close()));
    // A router reads no more mail once its actor system is ending, and that waits for the jobs.
    running().forEach(PendingJob::cancel);
  }

  /** Completes when the last worker has stopped. Ask only after {@link #dismiss}. */
  public CompletableFuture<?> whenGone() {
    return CompletableFuture.allOf(
        lanes.stream().map(lane -> lane.status.stopped).toArray(CompletableFuture<?>[]::new));
  }

  /** The jobs that workers have been sent and have not finished. */
  List<PendingJob> running() {
    return lanes.stream().flatMap(lane -> lane.status.running().stream()).toList();
  }

  /** How many of a lane's jobs wait, and how many run. */
  public LaneLoad loadOf(JobService service) {
    Lane lane = find(service);
    return lane == null
        ? new LaneLoad(service.lane(), 0, 0, service.workers())
        : new LaneLoad(
            service.lane(), lane.status.queued(), lane.status.running().size(), service.workers());
  }

  private @Nullable Lane find(JobService service) {
    for (Lane lane : lanes) {
      if (lane.service == service) {
        return lane;
      }
    }
    return null;
  }

  private synchronized @Nullable Lane open(JobService service) {
    if (!dismissed && find(service) == null) {
      StackProbe.check();
      JobRouter.Status status = new JobRouter.Status();
      ActorRef<JobRouter.Command> router =
          pool.spawnRouter(
              Behaviors.setup(
                  context -> new JobRouter(context, service, pool, metrics, status).behavior()),
              status.stopped);
      if (router != null) {
        lanes.add(new Lane(service, router, status));
      }
    }
    return find(service);
  }
}
