package dev.orrery.internal.base;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Shares the parts of a hook's work with the threads that have nothing else to do.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>The caller takes parts itself until none is left, and then waits only for those that are
 *       running. So it needs no free thread, and cannot deadlock.
 *   <li>Parts start in the order of their numbers, and none starts after one has failed. So the
 *       lowest failure is the same on any number of threads.
 *   <li>At most one helper task for each other thread waits in the pool.
 * </ul>
 */
public final class ParallelFor {
  /** An instance that runs every part on the caller's thread. */
  public static final ParallelFor ALONE = new ParallelFor();

  private final Queue<Work> open = new ConcurrentLinkedQueue<>();
  private final AtomicInteger waitingCalls = new AtomicInteger();
  private Consumer<Runnable> pool = Runnable::run;
  private int threads = 1;

  /** Sets the pool that hooks run in, and its size. Call it before any hook runs. */
  public void usePool(Consumer<Runnable> hookPool, int itsThreads) {
    pool = hookPool;
    threads = itsThreads;
  }

  public int threads() {
    return threads;
  }

  /**
   * Runs each part once, and returns when all have ended. If any throw, it throws the exception of
   * the lowest-numbered one.
   */
  public void run(int parts, IntConsumer body) {
    if (threads == 1 || parts < 2) {
      for (int part = 0; part < parts; part++) {
        body.accept(part);
      }
      return;
    }
    Work work = new Work(parts, body);
    open.add(work);
    try {
      callForHelp(Math.min(parts, threads) - 1);
      work.takeParts();
    } finally {
      work.awaitOthers();
      open.remove(work);
    }
    work.throwFailure();
  }

  /** The threads that run a caller's parts, or else the caller alone. Any thread may ask. */
  public List<Thread> threadsOf(Thread caller) {
    List<Thread> busy =
        open.stream()
            .filter(work -> work.caller == caller)
            .flatMap(work -> work.workers().stream())
            .distinct()
            .toList();
    return busy.isEmpty() ? List.of(caller) : busy;
  }

  private void callForHelp(int wanted) {
    for (int i = 0; i < wanted && mayCall(); i++) {
      try {
        pool.accept(this::help);
      } catch (RejectedExecutionException closing) {
        // That call stays counted, which soon ends the calling.
        return;
      }
    }
  }

  private boolean mayCall() {
    int most = threads - 1;
    return waitingCalls.getAndUpdate(calls -> Math.min(calls + 1, most)) < most;
  }

  private void help() {
    waitingCalls.decrementAndGet();
    open.forEach(Work::takeParts);
  }

  /**
   * One call of {@link #run}. It has a lock because a hook must block until its helpers have left,
   * which an actor's messages cannot do.
   */
  private static final class Work {
    private static final int NONE = -1;

    final Thread caller = Thread.currentThread();
    private final IntConsumer body;
    private final List<Thread> workers = new ArrayList<>();
    private int next;

    /** The number of parts, or once one has failed, the number of the lowest that has. */
    private int end;

    private @Nullable Throwable failure;

    Work(int parts, IntConsumer body) {
      this.body = body;
      end = parts;
    }

    void takeParts() {
      join();
      try {
        for (int part = claim(); part != NONE; part = claim()) {
          try {
            body.accept(part);
          } catch (Throwable thrown) {
            fail(part, thrown);
          }
        }
      } finally {
        leave();
      }
    }

    private synchronized void join() {
      workers.add(Thread.currentThread());
    }

    private synchronized int claim() {
      return next < end ? next++ : NONE;
    }

    private synchronized void fail(int part, Throwable thrown) {
      if (failure == null || part < end) {
        failure = thrown;
        end = part;
      }
    }

    private synchronized void leave() {
      workers.remove(Thread.currentThread());
      notifyAll();
    }

    synchronized List<Thread> workers() {
      return List.copyOf(workers);
    }

    /** Waits for the helpers even if interrupted, since they read what the caller will change. */
    synchronized void awaitOthers() {
      end = Math.min(end, next);
      boolean interrupted = false;
      while (workers.stream().anyMatch(worker -> worker != caller)) {
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (interrupted) {
        caller.interrupt();
      }
    }

    synchronized void throwFailure() {
      if (failure != null) {
        throw Unchecked.rethrow(failure);
      }
    }
  }
}
