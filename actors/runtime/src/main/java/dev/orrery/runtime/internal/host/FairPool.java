package dev.orrery.runtime.internal.host;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A fork-join pool that does not starve work from outside.
 *
 * <p>A worker looks at outside submissions only when its own queue is empty, and a simulation that
 * runs free never lets that happen. So now and then a worker moves one into its own queue.
 */
final class FairPool extends ForkJoinPool {
  private static final int TASKS_BETWEEN_LOOKS = 16;

  private static final class Worker extends ForkJoinWorkerThread {
    int tasksQueued;

    Worker(ForkJoinPool pool, int number, @Nullable ClassLoader hostLoader) {
      super(pool);
      setName("orrery-tick-" + number);
      setContextClassLoader(hostLoader);
    }
  }

  FairPool(int threads, Thread.UncaughtExceptionHandler onError) {
    super(threads, workers(), onError, true);
  }

  private static ForkJoinWorkerThreadFactory workers() {
    AtomicInteger count = new AtomicInteger();
    ClassLoader hostLoader = Thread.currentThread().getContextClassLoader();
    return pool -> new Worker(pool, count.incrementAndGet(), hostLoader);
  }

  @Override
  public void execute(Runnable task) {
    if (Thread.currentThread() instanceof Worker worker
        && ++worker.tasksQueued % TASKS_BETWEEN_LOOKS == 0) {
      ForkJoinTask<?> fromOutside = pollSubmission();
      if (fromOutside != null) {
        execute(fromOutside);
      }
    }
    super.execute(task);
  }
}
