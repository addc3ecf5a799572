package dev.orrery.runtime.internal.job;

import dev.orrery.internal.job.Extension.JobService;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.runtime.internal.metrics.ActorMetrics;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * The parent of one lane's workers. It holds the jobs that wait, and sends each to a free worker.
 * The metrics show those jobs as its mailbox, under the name {@code LANE-worker-pool}.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A worker gets one job at a time, and only while it is awake. So neither a slow job nor a
 *       slow wake-up holds back a job that another worker could run.
 *   <li>While a job waits, a worker is waking or all are busy.
 *   <li>At most one worker is waking. The next is woken when that one is ready, so a burst of jobs
 *       costs the dimension that starts them one wake-up.
 *   <li>It never blocks and runs no user's code, since it runs on the threads of the workers that
 *       ask it.
 *   <li>It takes new jobs in batches, before each message. A dimension sends it one only if no
 *       worker is about to.
 * </ul>
 */
final class JobRouter {
  private static final long MIN_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long MAX_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /** The most stuck workers that are replaced at a time. Each keeps a thread. */
  private static final int MAX_STUCK = 16;

  sealed interface Command extends NoSerializationVerificationNeeded {}

  /** New jobs may wait in {@link Status#submitted}. One too many does no harm. */
  record TakeBatch() implements Command {}

  /** Takes a cancelled job out of the queue, if it is still there. */
  record Withdraw(PendingJob job) implements Command {}

  /** Cancels the running jobs, drops the waiting ones, and stops after the last worker. */
  record Close() implements Command {}

  /** A worker asks for a job, because it has been woken or has settled its last one. */
  record Ready(Routee worker) implements Command {}

  private record CheckTimeouts() implements Command {}

  private record WorkerStopped(Routee worker) implements Command {}

  /** The router's record of one worker. */
  static final class Routee {
    /** Whether the worker is spinning for its next job. The router clears it to end the spin. */
    volatile boolean spinning;

    private final MeteredRef<JobWorker.Command> ref;
    private volatile @Nullable PendingJob job;
    private long sinceNanos;
    private boolean stuck;

    private Routee(MeteredRef<JobWorker.Command> ref) {
      this.ref = ref;
    }
  }

  /**
   * What any thread may read of a router, with no message. Only the router writes it, but for the
   * new jobs.
   */
  static final class Status {
    /** Completes when the router and all its workers have stopped. */
    final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

    /** The next batch of new jobs. The limit on each dimension's pending jobs bounds it. */
    final Queue<PendingJob> submitted = new ConcurrentLinkedQueue<>();

    /** Whether a new job could start at once, and no worker is about to send a message. */
    volatile boolean wantsNotice = true;

    private final List<Routee> workers = new CopyOnWriteArrayList<>();
    private volatile int queued;

    int queued() {
      return queued + submitted.size();
    }

    /** The jobs that workers have been sent and have not finished. */
    List<PendingJob> running() {
      return workers.stream().flatMap(worker -> Stream.ofNullable(worker.job)).toList();
    }
  }

  private final ActorContext<Command> context;
  private final JobService service;
  private final JobPool pool;
  private final SimulationMetrics metrics;
  private final Status status;
  private final String role;
  private final ActorMetrics mailbox;
  private final long timeoutNanos;
  private final @Nullable Future<?> timeoutChecks;
  private final FairQueue queue = new FairQueue();

  /** The worker that finished last is first, since its thread may still be awake. */
  private final Deque<Routee> idle = new ArrayDeque<>();

  private @Nullable Routee waking;

  private int spawned;
  private int stuck;
  private boolean closed;

  JobRouter(
      ActorContext<Command> context,
      JobService service,
      JobPool pool,
      SimulationMetrics metrics,
      Status status) {
    this.context = context;
    this.service = service;
    this.pool = pool;
    this.metrics = metrics;
    this.status = status;
    role = service.lane() + "-worker";
    mailbox = metrics.addActor(role, role + "-pool", status::queued);
    timeoutNanos = TimeUnit.NANOSECONDS.convert(service.giveUpAfter());
    long periodNanos = Math.min(Math.max(MIN_CHECK_NANOS, timeoutNanos / 4), MAX_CHECK_NANOS);
    ActorRef<Command> self = context.getSelf();
    timeoutChecks =
        timeoutNanos > 0 ? pool.every(periodNanos, () -> self.tell(new CheckTimeouts())) : null;
  }

  Behavior<Command> behavior() {
    return Behaviors.receive(
        (unused, command) -> onMessage(command), (unused, signal) -> onSignal(signal));
  }

  private Behavior<Command> onMessage(Command command) {
    try {
      takeBatch();
      handle(command);
      findWorkers();
      // A job that came before the flag was set has brought no message.
      while (updateWantsNotice() && takeBatch()) {
        findWorkers();
      }
      publishQueueSize();
    } catch (Throwable thrown) {
      // An Error that reached Pekko would end the actor system, which may be the host's.
      pool.reportLostMessage(thrown);
    }
    return closed && status.workers.isEmpty() ? Behaviors.stopped() : Behaviors.same();
  }

  private boolean takeBatch() {
    boolean any = false;
    for (PendingJob job = status.submitted.poll(); job != null; job = status.submitted.poll()) {
      any = true;
      if (!closed) {
        queue.add(job);
      }
    }
    return any;
  }

  private boolean updateWantsNotice() {
    boolean canStartOne = idle.isEmpty() ? hasRoomForAWorker() : !idle.element().spinning;
    status.wantsNotice = !closed && waking == null && canStartOne;
    return status.wantsNotice;
  }

  private boolean hasRoomForAWorker() {
    return status.workers.size() - stuck < service.workers();
  }

  private void handle(Command command) {
    if (command instanceof Ready ready) {
      onReady(ready.worker);
    } else if (command instanceof Withdraw withdraw) {
      queue.remove(withdraw.job);
    } else if (command instanceof CheckTimeouts) {
      giveUpOnLateJobs();
    } else if (command instanceof WorkerStopped stopped) {
      forget(stopped.worker);
    } else if (command instanceof Close && !closed) {
      close();
    }
  }

  private Behavior<Command> onSignal(Signal signal) {
    if (signal instanceof PostStop) {
      cancelTimeoutChecks();
      metrics.removeActor(mailbox);
      status.stopped.complete(true);
    }
    return Behaviors.same();
  }

  private void onReady(Routee worker) {
    worker.job = null;
    waking = worker.equals(waking) ? null : waking;
    if (closed) {
      worker.spinning = false;
    } else if (worker.stuck) {
      stop(worker);
    } else if (queue.size() > 0) {
      sendNextJob(worker);
    } else {
      // One spinning worker is enough.
      if (!idle.isEmpty()) {
        idle.element().spinning = false;
      }
      idle.push(worker);
    }
  }

  /** Gives a waiting job to the worker that is spinning, and wakes or spawns one for the rest. */
  private void findWorkers() {
    if (queue.size() > 0 && !idle.isEmpty() && idle.element().spinning) {
      sendNextJob(idle.pop());
    }
    if (queue.size() == 0 || waking != null) {
      return;
    }
    waking = idle.poll();
    if (waking == null && hasRoomForAWorker()) {
      waking = spawnWorker();
    }
    if (waking != null) {
      waking.ref.actor().tell(new JobWorker.Wake(waking));
    }
  }

  private void sendNextJob(Routee worker) {
    PendingJob job = queue.take();
    worker.job = job;
    worker.sinceNanos = timeoutNanos > 0 ? System.nanoTime() : 0;
    worker.ref.tell(new JobWorker.Run(job, worker));
    worker.spinning = false;
  }

  private Routee spawnWorker() {
    ActorMetrics own = metrics.addActor(role, role + "-" + ++spawned, null);
    ActorRef<JobWorker.Command> actor =
        context.spawn(
            new JobWorker(service, context.getSelf(), status, own, pool::reportLostMessage)
                .behavior(),
            own.name,
            pool.workerDispatcher());
    Routee worker = new Routee(new MeteredRef<>(actor, own));
    context.watchWith(actor, new WorkerStopped(worker));
    status.workers.add(worker);
    return worker;
  }

  /** A worker that still has its job one check after it was cancelled is stuck, and is replaced. */
  private void giveUpOnLateJobs() {
    long nowNanos = System.nanoTime();
    for (Routee worker : status.workers) {
      PendingJob job = worker.job;
      if (job != null && !worker.stuck && nowNanos - worker.sinceNanos >= timeoutNanos) {
        if (job.isCancelled() && stuck < MAX_STUCK) {
          worker.stuck = true;
          stuck++;
        }
        job.giveUp("it had not returned after %s ms".formatted(service.giveUpAfter().toMillis()));
      }
    }
  }

  private void close() {
    closed = true;
    cancelTimeoutChecks();
    queue.clear();
    status.running().forEach(PendingJob::cancel);
    // A stuck worker that has no job any more has been sent its Stop.
    status.workers.stream().filter(each -> !each.stuck || each.job != null).forEach(this::stop);
  }

  private void stop(Routee worker) {
    worker.ref.actor().tell(new JobWorker.Stop());
    worker.spinning = false;
  }

  private void forget(Routee worker) {
    status.workers.remove(worker);
    idle.remove(worker);
    stuck -= worker.stuck ? 1 : 0;
    metrics.removeActor(worker.ref.metrics());
  }

  private void publishQueueSize() {
    if (status.queued != queue.size()) {
      status.queued = queue.size();
      mailbox.noteDepth();
    }
  }

  private void cancelTimeoutChecks() {
    if (timeoutChecks != null) {
      timeoutChecks.cancel(false);
    }
  }
}
