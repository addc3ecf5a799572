package dev.orrery.samples.launcher;

import dev.orrery.SimulationException;
import dev.orrery.persistence.SaveException;
import dev.orrery.runtime.Simulation;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns Ctrl-C and SIGTERM into a clean close, after which the run reports as usual. It sets no
 * limit on the start or on the saves: the simulation has its own for closing.
 */
final class Shutdown implements AutoCloseable {
  private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

  /** For the report, once the simulation has closed. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  private final Thread hook = new Thread(this::closeAndExit, "orrery-shutdown");
  private final CompletableFuture<Optional<Simulation>> running = new CompletableFuture<>();
  private final PrintWriter err;
  private final boolean saves;
  private final boolean finishesStart;
  private volatile boolean asked;
  private @Nullable SaveException unsaved;
  private @Nullable Thread worker;

  private Shutdown(PrintWriter err, boolean saves, boolean isNode) {
    // A node may be waiting for others that never come.
    finishesStart = saves && !isNode;
    this.err = err;
    this.saves = saves;
  }

  /** Handles signals from before the start of a simulation, until the result is closed. */
  static Shutdown onSignal(PrintWriter err, boolean saves, boolean isNode) {
    Shutdown shutdown = new Shutdown(err, saves, isNode);
    Runtime.getRuntime().addShutdownHook(shutdown.hook);
    return shutdown;
  }

  /** Says that all output is written. */
  static void finish(int status) {
    STATUS.complete(status);
  }

  /** Is called at each boundary. Before the first, a close could keep the run from starting. */
  boolean isAskedOf(Simulation simulation) {
    if (!running.isDone()) {
      running.complete(Optional.of(simulation));
    }
    return asked;
  }

  boolean isAsked() {
    return asked;
  }

  /** Does work that a signal may interrupt, and says whether it finished. */
  boolean finishes(Runnable work) {
    try {
      setWorker(Thread.currentThread());
      if (asked) {
        return false;
      }
      work.run();
      return true;
    } catch (SimulationException e) {
      if (!asked) {
        throw e;
      }
      return false;
    } finally {
      setWorker(null);
      Thread.interrupted();
    }
  }

  private synchronized void setWorker(@Nullable Thread thread) {
    worker = thread;
  }

  private synchronized void interruptWorker() {
    if (worker != null) {
      worker.interrupt();
    }
  }

  /** Closes it. Only its first close throws for the final save, so that failure is kept. */
  synchronized void end(Simulation simulation) {
    try {
      simulation.close();
    } catch (SaveException failure) {
      unsaved = failure;
    }
  }

  synchronized Optional<SaveException> unsaved() {
    return Optional.ofNullable(unsaved);
  }

  @Override
  public void close() {
    running.complete(Optional.empty());
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyRunning) {
      // The hook waits for the status, and exits with it.
    }
  }

  private void closeAndExit() {
    if (!finishesStart && !running.isDone()) {
      return; // There is nothing to keep or to report, so nobody should wait for the start.
    }
    asked = true;
    interruptWorker();
    if (saves) {
      err.println(
          running.isDone() ? "Saving, then stopping." : "Finishing the start, to save and stop.");
    }
    try {
      running.join().ifPresent(this::end);
    } catch (SimulationException reportedByTheMainThread) {
      // Its own call to the simulation throws the same failure.
    }
    // A JVM that a signal ends has the signal's status, unless it halts.
    Runtime.getRuntime()
        .halt(STATUS.completeOnTimeout(1, GRACE.toSeconds(), TimeUnit.SECONDS).join());
  }
}
