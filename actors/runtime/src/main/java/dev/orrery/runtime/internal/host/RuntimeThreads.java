package dev.orrery.runtime.internal.host;

import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.scheduler.JobScheduler.JobRules;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.job.ActorWorkerPool;
import dev.orrery.runtime.internal.job.JobPool;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.thread.Threads;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorSystem;

/** The threads that a runtime's simulations share. */
final class RuntimeThreads {
  final TickPool pool;
  final JobPool jobs;
  final DeliveryPool deliveries;
  final ScheduledExecutorService timer;

  final ActorSystem<?> system;

  /** The names that simulations have taken, such as those of ports. */
  final Set<String> claims = ConcurrentHashMap.newKeySet();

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
    world.usePool(pool::execute, settings.threads());
    ActorWorkerPool workers = new ActorWorkerPool(jobs, metrics);
    JobRules rules = new JobRules(own.jobsDueAfter().orElse(0), own.jobQueueLimit());
    world
        .jobs()
        .open(
            world.model().extensions(),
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
