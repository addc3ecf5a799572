package dev.orrery.runtime.internal.host;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads for listeners and callbacks. Each listener uses one at most, and so do a simulation's
 * callbacks together, so none can hold up another.
 */
public final class DeliveryPool {
  private static final long KEEP_ALIVE_SECONDS = 10;

  private final AtomicInteger count = new AtomicInteger();

  /** Once it is closed, what is left to deliver stays on the thread that was delivering. */
  private final ExecutorService pool =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          KEEP_ALIVE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          work -> new Worker(work, count.incrementAndGet()),
          (work, closed) -> work.run());

  private static final class Worker extends Thread {
    Worker(Runnable work, int number) {
      super(work, "orrery-listener-" + number);
      setDaemon(true);
    }
  }

  /** Whether this thread is in a listener or a callback, and so cannot wait for them to end. */
  public static boolean isInside() {
    return Thread.currentThread() instanceof Worker;
  }

  public void execute(Runnable work) {
    pool.execute(work);
  }

  void close() {
    pool.shutdown();
  }
}
