package dev.orrery.runtime.internal.thread;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * A short wait that keeps its thread awake. Waking a thread takes tens of microseconds, which is
 * longer than most calls of a host and most phases of a small world do.
 */
final class Spin {
  private static final long NANOS = 100_000;

  private Spin() {}

  /** Returns once a condition holds, or after a tenth of a millisecond. */
  @SuppressWarnings("ThreadPriorityCheck") // The thread that is waited for may need this very core.
  static void until(BooleanSupplier condition) {
    long startNanos = System.nanoTime();
    while (!condition.getAsBoolean() && System.nanoTime() - startNanos < NANOS) {
      Thread.yield();
    }
  }

  /** The queue of a pool, in which one idle thread at a time spins before it sleeps. */
  @SuppressWarnings("serial") // It is never serialised.
  static final class WorkQueue extends LinkedBlockingQueue<Runnable> {
    private final AtomicBoolean hasSpinner = new AtomicBoolean();

    @Override
    public Runnable take() throws InterruptedException {
      if (isEmpty() && hasSpinner.compareAndSet(false, true)) {
        until(() -> !isEmpty());
        hasSpinner.set(false);
      }
      return super.take();
    }
  }
}
