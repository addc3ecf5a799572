package dev.orrery.runtime.internal.job;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.runtime.internal.thread.DispatcherSlot;
import dev.orrery.runtime.internal.thread.FatalErrorHandler;
import dev.orrery.runtime.internal.thread.PoolThread;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.dispatch.Dispatchers;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads and dispatchers of a runtime's job actors, which are made for the first job. The
 * threads are our own, since a job may block for ever and Lua needs a large stack. The lock orders
 * the spawning of routers against the close.
 */
public final class JobPool {
  private static final Logger LOG = LoggerFactory.getLogger(JobPool.class);
  private static final long STACK_BYTES = 16 << 20;

  private final ActorSystem<?> system;
  private final ScheduledExecutorService timer;
  private final Threads threads;
  private final FatalErrorHandler fatalErrors;
  private final List<Router> routers = new ArrayList<>();
  private volatile @Nullable Started started;
  private boolean closed;

  private record Router(Runnable close, CompletableFuture<?> stopped) {}

  private record Started(ExecutorService pool, DispatcherSlot workers, DispatcherSlot routers) {
    void release() {
      pool.shutdown();
      workers.release();
      routers.release();
    }
  }

  public JobPool(
      ActorSystem<?> system,
      Threads threads,
      ScheduledExecutorService timer,
      Consumer<Throwable> onLostMessage) {
    this.threads = threads;
    this.system = system;
    this.timer = timer;
    fatalErrors = new FatalErrorHandler(onLostMessage);
  }

  /**
   * Spawns a router, whose threads are kept until {@code stopped} completes.
   *
   * @return null if the runtime is closed
   */
  synchronized @Nullable ActorRef<JobRouter.Command> spawnRouter(
      Behavior<JobRouter.Command> behavior, CompletableFuture<?> stopped) {
    if (closed) {
      return null;
    }
    Started own = Objects.requireNonNullElseGet(started, this::start);
    started = own;
    ActorRef<JobRouter.Command> router =
        system.systemActorOf(
            behavior,
            "orrery-jobs-" + UUID.randomUUID(),
            DispatcherSelector.fromConfig(own.routers.id));
    routers.removeIf(each -> each.stopped.isDone());
    routers.add(new Router(() -> router.tell(new JobRouter.Close()), stopped));
    return router;
  }

  /** The dispatcher on which each busy worker has a thread to itself. */
  Props workerDispatcher() {
    return DispatcherSelector.fromConfig(Objects.requireNonNull(started).workers.id);
  }

  Future<?> every(long periodNanos, Runnable check) {
    return timer.scheduleWithFixedDelay(check, periodNanos, periodNanos, TimeUnit.NANOSECONDS);
  }

  /** Fails the runtime's simulations, which would else wait for ever for a message. */
  void reportLostMessage(Throwable thrown) {
    fatalErrors.uncaughtException(Thread.currentThread(), thrown);
  }

  /** Waits for the workers of a dismissed pool, and logs the jobs that will not stop. */
  public void awaitEnd(ActorWorkerPool workerPool, long deadlineNanos) {
    // A job that closes its own simulation would wait for itself.
    if (workerPool.running().stream().anyMatch(job -> Thread.currentThread().equals(job.runner()))
        || Waiting.until(deadlineNanos, workerPool.whenGone())) {
      return;
    }
    for (PendingJob job : workerPool.running()) {
      LOG.warn(
          "closed with {} still running, though it was interrupted (orrery.close-timeout)",
          Names.hook(job.toString(), job.dimension()));
    }
  }

  /** Ends the actors and threads. A thread that a stuck job holds ends when the job returns. */
  public CompletableFuture<?> close() {
    List<Router> left;
    synchronized (this) {
      closed = true;
      left = routers.stream().filter(each -> !each.stopped.isDone()).toList();
    }
    left.forEach(router -> Waiting.ignoringInterrupt(router.close));
    Started own = started;
    return CompletableFuture.allOf(
            left.stream().map(Router::stopped).toArray(CompletableFuture<?>[]::new))
        .thenRun(own == null ? () -> {} : own::release);
  }

  private Started start() {
    ExecutorService pool =
        threads.asNeeded(
            Threads.Use.JOBS, PoolThread.factory(this, "orrery-job-", STACK_BYTES, fatalErrors));
    Dispatchers dispatchers = system.classicSystem().dispatchers();
    return new Started(
        pool,
        DispatcherSlot.take(dispatchers, "job", new BorrowedExecutor(pool)),
        DispatcherSlot.take(
            dispatchers,
            "job-router",
            BorrowedExecutor.onSendersThread(
                () -> PoolThread.poolOf(Thread.currentThread()) instanceof JobPool, pool)));
  }
}
