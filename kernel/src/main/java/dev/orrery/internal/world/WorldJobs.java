package dev.orrery.internal.world;

import dev.orrery.internal.desk.JobOffice;
import dev.orrery.internal.desk.JobResult;
import dev.orrery.internal.desk.LiveTicket;
import dev.orrery.internal.exclusive.Stage;
import dev.orrery.internal.job.Service;
import dev.orrery.internal.tick.Conductor;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A world's jobs, as its driver and its boundary deal with them. */
public final class WorldJobs {
  private static final Logger LOG = LoggerFactory.getLogger(WorldJobs.class);

  private final Stage stage;
  private final Conductor conductor;
  private final JobOffice office;

  WorldJobs(Stage stage, Conductor conductor) {
    this.stage = stage;
    this.conductor = conductor;
    office = stage.world().jobs();
  }

  /** Opens the model's extensions. It comes before any hook. */
  public void open(JobOffice.Wiring wiring) {
    office.open(stage.world().shared().model().extensions(), wiring);
  }

  /** One for each lane. Any thread may ask. */
  public List<Service> services() {
    return office.services();
  }

  /** Whether the next tick may start. If not, the wiring's wake is called when to ask again. */
  public boolean areReady() {
    return stage.dimensions().areJobsReadyFor(conductor.finishedTick() + 1);
  }

  /** The jobs that the next tick is waiting for. Any thread may ask. */
  public Stream<LiveTicket> awaited() {
    return office.board.awaited();
  }

  /** Ends the workers, attachments and services. Any thread may call it, and more than once. */
  public void close() {
    office.close();
  }

  /** The outcomes for the tick that is about to start, by ordinal. */
  Map<Integer, List<JobResult>> collect() {
    return stage.dimensions().collectJobs(conductor.finishedTick() + 1);
  }

  /** Tells of the jobs that the world's snapshot lacked. From here on it is a world of its own. */
  void writeOffTheLost() {
    long lost = stage.dimensions().writeOffLostJobs();
    if (lost > 0) {
      LOG.warn(
          "the world of tick {} is inexact: it lacks {} anonymous job{}; drain() before a save, or"
              + " use named jobs",
          conductor.finishedTick(),
          lost,
          lost == 1 ? "" : "s");
    }
  }

  /** Cancels the anonymous jobs, once the stop hooks and their commands have run. */
  void cancelAnonymous() {
    stage
        .dimensions()
        .cancelAnonymousJobs()
        .values()
        .forEach(events -> events.forEach(stage.dispatch()::fromCommand));
  }
}
