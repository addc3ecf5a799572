package dev.orrery.runtime.internal.thread;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes on an Error that struck a tick thread outside any hook, even if the heap is full. Callers
 * would otherwise wait for ever for the message that it lost.
 */
public final class FatalErrorHandler implements Thread.UncaughtExceptionHandler {
  private static final int ATTEMPTS = 100;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** One for the JVM. A collector frees whole regions, which G1 makes 1/2048 of the heap. */
  private static final AtomicReference<byte @Nullable []> RESERVE = new AtomicReference<>();

  private static final int RESERVE_BYTES =
      (int) Math.min(32 << 20, Math.max(1 << 20, Runtime.getRuntime().maxMemory() / 2048));

  private final Consumer<Throwable> report;

  public FatalErrorHandler(Consumer<Throwable> report) {
    this.report = report;
    if (RESERVE.get() == null) {
      RESERVE.set(new byte[RESERVE_BYTES]);
    }
  }

  @Override
  public void uncaughtException(Thread thread, Throwable error) {
    RESERVE.set(null);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        report.accept(error);
        return;
      } catch (OutOfMemoryError stillFull) {
        // A hook that is filling the heap will fail too, and its dimension is then let go.
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }
}
