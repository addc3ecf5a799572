package dev.orrery.runtime.internal.host;

import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.scheduler.JobScheduler.JobRules;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.clock.ShardBackend;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.job.ActorWorkerPool;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.save.OpenedWorld;
import dev.orrery.runtime.internal.save.Saver;
import dev.orrery.runtime.internal.thread.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorSystem;

/** The threads that a runtime's simulations share, and how a world is connected to them. */
final class RuntimeThreads {
  final TickPool pool;
  final JobPool jobs;
  final DeliveryPool deliveries;
  final ScheduledExecutorService timer;

  private final ActorSystem<?> system;
  private final Settings settings;

  RuntimeThreads(
      ActorSystem<?> system,
      Settings settings,
      Threads threads,
      Consumer<Throwable> onLostMessage) {
    this.system = system;
    this.settings = settings;
    deliveries = new DeliveryPool(threads);
    pool = new TickPool(system.classicSystem(), threads, settings.threads(), onLostMessage);
    timer = threads.timer(Threads.Use.TIMER);
    jobs = new JobPool(system, threads, timer, onLostMessage);
  }

  /** Connects a whole world, whose clock is yet to start. */
  SimulationHandle.Parts connect(
      OpenedWorld opened,
      Settings own,
      ShardBackend.Factory backend,
      SimulationMetrics metrics,
      Consumer<TickClock.Command> toClock) {
    WorldState world = opened.world();
    Saver saver = opened.saver();
    ClockStatus status = new ClockStatus(world.finishedTick());
    Runnable wake = () -> toClock.accept(new TickClock.Wake());
    HostLink link =
        world.connect(
            new HostLink.Wiring(
                own.hostQueueLimit(),
                own.listenerQueueLimit(),
                deliveries::execute,
                wake,
                pool::checkOutside,
                saver.journal()));
    link.eventDispatcher.beginWith(saver.backlog());
    ActorWorkerPool workerPool =
        attach(world.live.world(), own, saver.journal() != null, metrics, wake);
    ShardBackend shards = backend.create(world.live.shards(), workerPool, metrics);
    saver.recordings.wakeWith(wake);
    saver.open(
        new Saver.Wiring(system, timer, deliveries::execute, pool::checkOutside, wake, metrics));
    Watchdog watchdog =
        new Watchdog(
            () ->
                Stream.concat(
                    Stream.ofNullable(world.commands.runningHook()), shards.runningHooks()),
            world.jobs().tracker::awaited,
            status,
            own.watchdogAfter());
    return new SimulationHandle.Parts(
        world, link, status, watchdog, saver, workerPool, shards, toClock);
  }

  /**
   * Gives hooks the threads for their parallel loops and their jobs, and opens the model's
   * extensions.
   */
  ActorWorkerPool attach(
      WorldEnvironment world,
      Settings own,
      boolean journaled,
      SimulationMetrics metrics,
      Runnable wake) {
    world.parallelFor().usePool(pool::execute, settings.threads());
    ActorWorkerPool workers = new ActorWorkerPool(jobs, metrics);
    JobRules rules = new JobRules(own.jobsDueAfter().orElse(0), own.jobQueueLimit());
    world
        .jobs()
        .open(
            world.shared().model().extensions(),
            new JobScheduler.Wiring(
                rules, journaled, own.config(), own.jobWorkers(), workers, wake));
    return workers;
  }

  CompletableFuture<?> closePools() {
    pool.close();
    deliveries.close();
    return jobs.close();
  }
}
