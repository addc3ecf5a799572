package dev.orrery.runtime.internal.host;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.runtime.internal.job.ActorWorkerPool;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads of a runtime's job workers, and the parent of their actors. Neither is made before
 * the first job, and neither needs a tick thread. A busy worker has a thread to itself.
 */
final class JobPool implements ActorWorkerPool.Site {
  private static final Logger LOG = LoggerFactory.getLogger(JobPool.class);
  private static final long STACK_BYTES = 16 << 20;

  private final ActorSystem<?> system;
  private final ScheduledExecutorService timer;
  private final Threads source;
  private final FatalErrorHandler lastResort;
  private final AtomicInteger threads = new AtomicInteger();
  private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
  private @Nullable ActorRef<Command> parent;
  private boolean closed;

  private sealed interface Command extends NoSerializationVerificationNeeded {}

  private record Spawn(String name, Behavior<?> worker) implements Command {}

  private record Stop() implements Command {}

  private static final class Worker extends Thread {
    Worker(Runnable work, int number, FatalErrorHandler lastResort) {
      super(null, work, "orrery-job-" + number, STACK_BYTES);
      setDaemon(true);
      setUncaughtExceptionHandler(lastResort);
    }
  }

  JobPool(
      ActorSystem<?> system,
      Threads source,
      ScheduledExecutorService timer,
      Consumer<Throwable> onError) {
    this.source = source;
    this.system = system;
    this.timer = timer;
    lastResort = new FatalErrorHandler(onError);
  }

  @Override
  public synchronized void spawn(String name, Behavior<?> worker) {
    if (!closed) {
      Waiting.ignoringInterrupt(() -> parent().tell(new Spawn(name, worker)));
    }
  }

  @Override
  public Future<?> every(long periodNanos, Runnable check) {
    return timer.scheduleWithFixedDelay(check, periodNanos, periodNanos, TimeUnit.NANOSECONDS);
  }

  @Override
  public void report(Throwable thrown) {
    lastResort.uncaughtException(Thread.currentThread(), thrown);
  }

  /** Waits for the workers of a crew that is dismissed, and names the jobs that will not stop. */
  void awaitEnd(ActorWorkerPool workerPool, long deadlineNanos) {
    // A job that closes its own simulation would wait for itself.
    if (workerPool.running().stream().anyMatch(job -> Thread.currentThread().equals(job.runner()))
        || Waiting.until(deadlineNanos, CompletableFuture.anyOf(workerPool.whenGone(), stopped))) {
      return;
    }
    for (PendingJob job : workerPool.running()) {
      LOG.warn(
          "closed with {} still running, though it was interrupted (orrery.close-timeout)",
          Names.hook(job.toString(), job.dimension()));
    }
  }

  /** Ends the actors and threads. One that a stuck job holds ends whenever that lets go. */
  synchronized CompletableFuture<?> close() {
    closed = true;
    ActorRef<Command> known = parent;
    if (known == null) {
      stopped.complete(true);
    } else {
      Waiting.ignoringInterrupt(() -> known.tell(new Stop()));
    }
    return stopped;
  }

  private ActorRef<Command> parent() {
    if (parent == null) {
      ExecutorService pool =
          source.asNeeded(
              Threads.Use.JOBS, work -> new Worker(work, threads.incrementAndGet(), lastResort));
      DispatcherSlot slot = DispatcherSlot.take(system.classicSystem().dispatchers(), "job", pool);
      parent =
          system.systemActorOf(
              parentBehavior(pool, slot),
              "orrery-jobs-" + UUID.randomUUID(),
              DispatcherSelector.fromConfig(slot.id));
    }
    return parent;
  }

  private Behavior<Command> parentBehavior(ExecutorService pool, DispatcherSlot slot) {
    AtomicLong count = new AtomicLong();
    return Behaviors.receive(
        (context, command) -> {
          if (!(command instanceof Spawn spawn)) {
            return Behaviors.stopped();
          }
          String name = spawn.name + "-" + count.incrementAndGet();
          context.spawn(spawn.worker, name, DispatcherSelector.sameAsParent());
          return Behaviors.same();
        },
        (context, signal) -> {
          if (signal instanceof PostStop) {
            pool.shutdown();
            slot.release();
            stopped.complete(true);
          }
          return Behaviors.same();
        });
  }
}
