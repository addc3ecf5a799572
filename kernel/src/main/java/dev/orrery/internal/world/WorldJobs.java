package dev.orrery.internal.world;

import dev.orrery.internal.job.JobService;
import dev.orrery.internal.scheduler.JobResult;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.internal.tick.TickCoordinator;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A world's jobs, as its driver and its boundary deal with them. */
public final class WorldJobs {
  private static final Logger LOG = LoggerFactory.getLogger(WorldJobs.class);

  private final LiveWorld live;
  private final TickCoordinator coordinator;
  private final JobScheduler scheduler;

  WorldJobs(LiveWorld live, TickCoordinator coordinator) {
    this.live = live;
    this.coordinator = coordinator;
    scheduler = live.world().jobs();
  }

  /** Opens the model's extensions. It comes before any hook. */
  public void open(JobScheduler.Wiring wiring) {
    scheduler.open(live.world().shared().model().extensions(), wiring);
  }

  /** One for each lane. Any thread may ask. */
  public List<JobService> services() {
    return scheduler.services();
  }

  /** Whether the next tick may start. If not, the wiring's wake is called when to ask again. */
  public boolean areReady() {
    return live.dimensions().areJobsReadyFor(coordinator.finishedTick() + 1);
  }

  /** The jobs that the next tick is waiting for. Any thread may ask. */
  public Stream<PendingJob> awaited() {
    return scheduler.board.awaited();
  }

  /** Ends the workers, attachments and services. Any thread may call it, and more than once. */
  public void close() {
    scheduler.close();
  }

  /** The outcomes for the tick that is about to start, by ordinal. */
  Map<Integer, List<JobResult>> collect() {
    return live.dimensions().collectJobs(coordinator.finishedTick() + 1);
  }

  /** Tells of the jobs that the world's snapshot lacked. From here on it is a world of its own. */
  void writeOffTheLost() {
    long lost = live.dimensions().writeOffLostJobs();
    if (lost > 0) {
      LOG.warn(
          "the world of tick {} is inexact: it lacks {} anonymous job{}; drain() before a save, or"
              + " use named jobs",
          coordinator.finishedTick(),
          lost,
          lost == 1 ? "" : "s");
    }
  }

  /** Cancels the anonymous jobs, once the stop hooks and their commands have run. */
  void cancelAnonymous() {
    live.dimensions()
        .cancelAnonymousJobs()
        .values()
        .forEach(events -> events.forEach(live.dispatch()::fromCommand));
  }
}
