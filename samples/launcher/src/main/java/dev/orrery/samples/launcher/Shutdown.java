package dev.orrery.samples.launcher;

import dev.orrery.SimulationException;
import dev.orrery.runtime.Simulation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C and SIGTERM into a clean close, after which the run reports as usual. */
final class Shutdown {
  private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

  /** For the report, once the simulation has closed. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  private Shutdown() {}

  /** Closes the simulation on a signal, until the result is run. */
  static Runnable closeOnSignal(Simulation simulation) {
    Thread hook = new Thread(() -> closeAndExit(simulation), "orrery-shutdown");
    Runtime.getRuntime().addShutdownHook(hook);
    return () -> {
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException alreadyRunning) {
        // The hook waits for the status, and exits with it.
      }
    };
  }

  /** Says that all output is written. */
  static void finish(int status) {
    STATUS.complete(status);
  }

  private static void closeAndExit(Simulation simulation) {
    try {
      simulation.close();
    } catch (SimulationException reportedByTheMainThread) {
      // Its own call to the simulation throws the same failure.
    }
    // A JVM that a signal ends has the signal's status, unless it halts.
    Runtime.getRuntime()
        .halt(STATUS.completeOnTimeout(1, GRACE.toSeconds(), TimeUnit.SECONDS).join());
  }
}
