package dev.orrery.runtime.internal.host;

import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.scheduler.JobRules;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.scheduler.WorkerPool;
import dev.orrery.internal.transaction.LocalDimensions;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.clock.Foreman;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.job.ActorWorkerPool;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.save.OpenedWorld;
import dev.orrery.runtime.internal.save.Saver;
import dev.orrery.runtime.internal.thread.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;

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
      OpenedWorld opening,
      Settings own,
      SimulationMetrics watch,
      Consumer<TickClock.Command> toClock) {
    WorldState world = opening.world();
    Saver saver = opening.saver();
    ClockStatus progress = new ClockStatus(world.finishedTick());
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
    world.shareWorkIn(pool::execute, settings.threads());
    ActorWorkerPool workerPool = new ActorWorkerPool(jobs, watch);
    world.jobs().open(jobWiring(own, saver.journal() != null, workerPool, wake));
    saver.recordings.wakeWith(wake);
    saver.open(
        new Saver.Wiring(system, timer, deliveries::execute, pool::checkOutside, wake, watch));
    Watchdog watchdog =
        new Watchdog(world::activities, world.jobs()::awaited, progress, own.watchdogAfter());
    return new SimulationHandle.Parts(world, link, progress, watchdog, saver, workerPool, toClock);
  }

  /** Connects one node's dimensions, and starts their foreman. */
  Foreman employ(
      WorldEnvironment world,
      LocalDimensions workers,
      boolean journaled,
      Consumer<Throwable> onCrash,
      Function<Behavior<Runnable>, ActorRef<Runnable>> spawn,
      Runnable onEnd) {
    SimulationMetrics watch = new SimulationMetrics();
    ClockStatus progress = new ClockStatus(0);
    ActorWorkerPool workerPool = new ActorWorkerPool(jobs, watch);
    Foreman foreman =
        new Foreman(workers, progress, watch, workerPool, settings.threads(), onCrash);
    world.parallelFor().workIn(pool::execute, settings.threads());
    world
        .jobs()
        .open(
            world.shared().model().extensions(),
            jobWiring(settings, journaled, workerPool, foreman::wake));
    Watchdog watchdog =
        new Watchdog(
            workers::activities, world.jobs().board::awaited, progress, settings.watchdogAfter());
    Future<?> watching = watchdog.watch(timer);
    foreman.start(
        spawn,
        watchdog::stalls,
        () -> {
          watching.cancel(false);
          onEnd.run();
        });
    return foreman;
  }

  CompletableFuture<?> closePools() {
    pool.close();
    deliveries.close();
    return jobs.close();
  }

  private static JobScheduler.Wiring jobWiring(
      Settings own, boolean journaled, WorkerPool workerPool, Runnable wake) {
    JobRules rules = new JobRules(own.jobsDueAfter().orElse(0), own.jobQueueLimit());
    return new JobScheduler.Wiring(
        rules, journaled, own.config(), own.jobWorkers(), workerPool, wake);
  }
}
