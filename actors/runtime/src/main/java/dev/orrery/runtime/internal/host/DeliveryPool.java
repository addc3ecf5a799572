package dev.orrery.runtime.internal.host;

import dev.orrery.runtime.internal.thread.PoolThread;
import dev.orrery.runtime.internal.thread.Threads;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;

/**
 * The threads for listeners and callbacks. Each listener uses one at most, and so do a simulation's
 * callbacks together, so none can hold up another.
 */
public final class DeliveryPool {
  private final ExecutorService pool;

  public DeliveryPool(Threads threads) {
    pool =
        threads.asNeeded(
            Threads.Use.DELIVERIES, PoolThread.factory(this, "orrery-listener-", 0, null));
  }

  /** Whether this thread is in a listener or a callback, and so cannot wait for them to end. */
  public static boolean isInside() {
    return owns(Thread.currentThread());
  }

  static boolean owns(Thread thread) {
    return PoolThread.poolOf(thread) instanceof DeliveryPool;
  }

  /** Once it is closed, what is left to deliver stays on the thread that was delivering. */
  public void execute(Runnable work) {
    try {
      pool.execute(work);
    } catch (RejectedExecutionException closed) {
      work.run();
    }
  }

  void close() {
    pool.shutdown();
  }
}
