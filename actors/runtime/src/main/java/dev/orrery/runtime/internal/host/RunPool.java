package dev.orrery.runtime.internal.host;

import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.thread.Daemons;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The threads that drive the runs of sweeps, one run for each tick thread. They mostly wait. */
public final class RunPool {
  private static final int MAX_WAITING = 1_000_000;
  private static final long KEEP_ALIVE_SECONDS = 10;

  /** Completes a user's futures, whose callbacks may wait for another run. */
  public final Executor deliveries;

  private final Settings ofRuntime;
  private final ThreadPoolExecutor drivers;
  private @Nullable Settings ofRuns;

  RunPool(Settings settings, Executor deliveries) {
    ofRuntime = settings;
    this.deliveries = deliveries;
    drivers =
        new ThreadPoolExecutor(
            settings.threads(),
            settings.threads(),
            KEEP_ALIVE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MAX_WAITING),
            Daemons.named("orrery-sweep"),
            (run, pool) -> {
              throw pool.isShutdown()
                  ? ActorRuntime.runtimeClosed()
                  : new IllegalStateException(MAX_WAITING + " runs are waiting already");
            });
    drivers.allowCoreThreadTimeOut(true);
  }

  /**
   * The runtime's, but unpaced, and with no job that is delivered when ready. Runs ask at once, so
   * it locks.
   */
  public synchronized Settings settings() {
    if (ofRuns == null) {
      ofRuns =
          ofRuntime.toBuilder()
              .tickRate(0)
              .jobsDueAfter(ofRuntime.jobsDueAfter().orElse(1))
              .build();
    }
    return ofRuns;
  }

  public <T> Future<T> submit(Callable<T> run) {
    return drivers.submit(run);
  }

  /** The runs that wait still get their turn, and then fail at once. */
  void close() {
    drivers.shutdown();
  }
}
