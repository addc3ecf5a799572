package dev.orrery.runtime.internal.job;

import dev.orrery.internal.job.JobService;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One service's queue and workers in one simulation.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>While a job is queued, some worker is on its way to the queue, or all are busy.
 *   <li>At most one is on its way. It calls the next when it takes a job and leaves others, so a
 *       burst of jobs costs the dimension that starts them one wake-up.
 * </ul>
 */
final class JobLane {
  /** Waking a thread costs many times what a small job does, so one worker lingers this long. */
  private static final long LINGER_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

  private static final long MIN_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long MAX_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /** So many workers that a job will not let go of are replaced. Each keeps a thread. */
  private static final int MAX_STUCK = 16;

  /** Completes when it is closed, and its last worker has stopped. */
  final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  final JobService service;
  private final ActorWorkerPool.Site site;
  private final SimulationMetrics watch;
  private final int limit;
  private final long patienceNanos;
  private final FairQueue queue = new FairQueue();
  private final List<JobWorker> workers = new ArrayList<>();
  private final Deque<JobWorker> idle = new ArrayDeque<>();
  private @Nullable JobWorker onItsWay;
  private @Nullable Future<?> backstop;
  private int hired;
  private int stuck;
  private boolean closed;

  JobLane(JobService service, ActorWorkerPool.Site site, SimulationMetrics watch) {
    this.watch = watch;
    this.service = service;
    this.site = site;
    limit = service.workers();
    patienceNanos = TimeUnit.NANOSECONDS.convert(service.giveUpAfter());
    if (patienceNanos > 0) {
      long periodNanos = Math.min(Math.max(MIN_CHECK_NANOS, patienceNanos / 4), MAX_CHECK_NANOS);
      backstop = site.every(periodNanos, this::giveUpOnTheLate);
    }
  }

  void add(PendingJob ticket) {
    JobWorker called;
    synchronized (this) {
      if (closed) {
        return;
      }
      queue.add(ticket);
      called = callOne();
    }
    wake(called);
  }

  synchronized void remove(PendingJob ticket) {
    queue.remove(ticket);
  }

  /** A worker's next job. With none, the worker is idle until it is woken, or else dismissed. */
  @Nullable PendingJob take(JobWorker worker) {
    if (queue.isEmpty() && mayLinger(worker)) {
      long startNanos = System.nanoTime();
      while (queue.isEmpty() && System.nanoTime() - startNanos < LINGER_NANOS) {
        Thread.onSpinWait();
      }
    }
    PendingJob ticket;
    JobWorker called = null;
    synchronized (this) {
      onItsWay = worker.equals(onItsWay) ? null : onItsWay;
      ticket = worker.replaced ? null : queue.poll();
      worker.ticket = ticket;
      worker.sinceNanos = patienceNanos > 0 ? System.nanoTime() : 0;
      worker.dismissed = closed || worker.replaced;
      if (ticket != null || worker.replaced) {
        called = callOne();
      } else if (!closed) {
        idle.push(worker);
      }
    }
    wake(called);
    return ticket;
  }

  /** Cancels the jobs that are running, drops the rest, and has every worker stop. */
  void close() {
    List<JobWorker> sleepers;
    synchronized (this) {
      closed = true;
      queue.clear();
      running().forEach(PendingJob::cancel);
      sleepers = List.copyOf(idle);
      idle.clear();
      if (backstop != null) {
        backstop.cancel(false);
      }
      endIfEmpty();
    }
    sleepers.forEach(this::wake);
  }

  synchronized void forget(JobWorker stopped) {
    stuck -= workers.remove(stopped) && stopped.replaced ? 1 : 0;
    idle.remove(stopped);
    watch.removeActor(stopped.tally);
    endIfEmpty();
  }

  synchronized LaneLoad load() {
    return new LaneLoad(service.lane(), queue.size(), running().size(), limit);
  }

  /** The jobs that workers hold. */
  synchronized List<PendingJob> running() {
    return workers.stream().flatMap(worker -> Stream.ofNullable(worker.ticket)).toList();
  }

  private synchronized boolean mayLinger(JobWorker worker) {
    if (onItsWay != null || closed) {
      return false;
    }
    onItsWay = worker;
    return true;
  }

  /** Picks a worker for the caller to wake, if one is needed and there can be one. */
  private @Nullable JobWorker callOne() {
    if (onItsWay != null || queue.isEmpty()) {
      return null;
    }
    onItsWay = idle.poll();
    if (onItsWay == null && workers.size() - stuck < limit) {
      String role = service.lane() + "-worker";
      onItsWay = new JobWorker(this, site, watch.addActor(role, role + "-" + ++hired));
      workers.add(onItsWay);
    }
    return onItsWay;
  }

  private void wake(@Nullable JobWorker worker) {
    if (worker != null) {
      worker.wake();
    }
  }

  private void endIfEmpty() {
    if (closed && workers.isEmpty()) {
      ended.complete(true);
    }
  }

  private void giveUpOnTheLate() {
    JobWorker called;
    synchronized (this) {
      long nowNanos = System.nanoTime();
      for (JobWorker worker : workers) {
        PendingJob ticket = worker.ticket;
        if (ticket != null && !worker.replaced && nowNanos - worker.sinceNanos >= patienceNanos) {
          giveUp(worker, ticket);
        }
      }
      called = callOne();
    }
    wake(called);
  }

  /** A worker that is still there after its job was told to stop is stuck. */
  private void giveUp(JobWorker worker, PendingJob ticket) {
    if (ticket.isCancelled() && stuck < MAX_STUCK) {
      worker.replaced = true;
      stuck++;
    }
    ticket.giveUp("it had not returned after %s ms".formatted(service.giveUpAfter().toMillis()));
  }
}
