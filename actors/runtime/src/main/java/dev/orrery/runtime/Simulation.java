package dev.orrery.runtime;

import dev.orrery.Listener;
import dev.orrery.Model;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.Subscription;
import dev.orrery.WorldView;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.host.ClusterProvider;
import dev.orrery.runtime.internal.save.OpenedWorld;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;

/**
 * A world whose dimensions tick in parallel. It starts paused, and any thread may call it.
 *
 * <p>Calls that act on the world wait for the tick under way to end. So a hook, a command or a
 * reader must not make them. {@link #status}, {@link #failure}, {@link #stats} and {@link #stalls}
 * never wait. An interrupt ends a waiting call with a {@link SimulationException}, and leaves the
 * simulation usable. A command that had begun by then runs to its end.
 */
public interface Simulation extends Stepper {
  /** Starts a new world with the settings of {@link Settings#load}. */
  static Simulation start(Model model) {
    return start(model, Settings.load());
  }

  /**
   * Starts a new world on threads of its own, and runs its create and start hooks. To start many,
   * share a {@link SimulationRuntime}.
   *
   * <p>If the settings give a store that holds a save, it goes on from that and its journal
   * instead, and runs no create hook. If they give {@code orrery.cluster.seeds}, this JVM becomes
   * one node of a cluster that runs the world, and the call returns once the world is running
   * there.
   *
   * @throws SaveException if the store is in use, or its save is damaged or does not fit the model
   */
  static Simulation start(Model model, Settings settings) {
    return ClusterProvider.of(settings)
        .map(cluster -> cluster.start(model, settings))
        .orElseGet(
            () ->
                ActorRuntime.startAlone(
                    OpenedWorld.of(model, settings, OpenedWorld.Site.HERE), settings));
  }

  /**
   * Forks a snapshot, with the settings of {@link Settings#load}, but saves and records nothing.
   */
  static Simulation start(Snapshot snapshot) {
    return start(snapshot, Settings.load().forFork());
  }

  /**
   * Goes on from a snapshot, with its seed, on threads of its own, and runs the start hooks. If the
   * settings give a store or a recording, it rewinds them: its saves become the newest there, and
   * rows after its tick go.
   */
  static Simulation start(Snapshot snapshot, Settings settings) {
    return ClusterProvider.of(settings)
        .map(cluster -> cluster.start(snapshot, settings))
        .orElseGet(
            () ->
                ActorRuntime.startAlone(
                    OpenedWorld.of(snapshot, settings, OpenedWorld.Site.HERE), settings));
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalStateException if the simulation is running; pause it first
   */
  @Override
  void step(long ticks);

  /**
   * {@inheritDoc}
   *
   * <p>It ticks at {@code orrery.tick-rate}, and is paused afterwards. The condition is asked on
   * one of the simulation's threads. Another thread may pause and resume it meanwhile.
   */
  @Override
  boolean runUntil(Predicate<WorldView> condition);

  /**
   * Ticks at {@code orrery.tick-rate} until another thread closes the simulation. This is a
   * server's main loop.
   *
   * @throws SimulationException if the simulation fails
   */
  default void run() {
    runUntil(world -> false);
  }

  /**
   * Lets the world tick in the background, at {@code orrery.tick-rate}. The simulation's threads do
   * not keep the JVM alive.
   */
  void resume();

  /** Stops the running at the next boundary, and returns there. It does not cut a step short. */
  void pause();

  /**
   * {@inheritDoc}
   *
   * <p>It runs on a thread of the runtime's that does nothing else meanwhile. Once {@code
   * orrery.listener-queue-limit} events wait for it, it misses newer ones, and is told of the gap.
   */
  @Override
  <T extends Record> Subscription listen(Class<T> type, Listener<T> listener);

  /**
   * Has a listener hear of every event of one class, as {@link #listen(Class, Listener)} does, but
   * on an executor of the host's. It still gets one event at a time.
   */
  <T extends Record> Subscription listen(Class<T> type, Executor executor, Listener<T> listener);

  /**
   * Saves the world as of the next boundary, after the commands submitted before. Ticks go on
   * meanwhile, and this returns at once, unless saves are synchronous. Requests that come while a
   * save is under way fold into one more, and share its future. A hook, command, reader or
   * condition that waits for the future gets an {@link IllegalStateException}.
   *
   * @return completes once the save is durable, or fails with a {@link SaveException}
   * @throws IllegalStateException if it has nowhere to save, or is closed
   * @throws SimulationException if the simulation has failed
   */
  CompletableFuture<SaveInfo> save();

  /** Whether a save has been asked for, or is under way. It never waits. */
  boolean isSaving();

  /**
   * Waits for the saves that are asked for or under way by now.
   *
   * @throws SaveException if the last of them fails
   */
  void awaitSaves();

  /** Counts of saves. It never waits. */
  SaveStats saveStats();

  /** What the simulation is doing. */
  Status status();

  /** What stopped the simulation, if anything has. */
  Optional<SimulationException> failure();

  /** Counts and timings as of the last boundary. */
  Stats stats();

  /**
   * The hooks that are running, or the jobs that are awaited, if the tick has taken longer than
   * {@code orrery.watchdog-after}.
   */
  List<Stall> stalls();

  /**
   * {@inheritDoc}
   *
   * <p>It waits at most {@code orrery.close-timeout}. Then it interrupts the hooks that are still
   * running, gives them up, and throws an exception that names them. Within that time it also waits
   * for callbacks and listeners to catch up, but for those on a host's executor.
   *
   * <p>It interrupts the jobs that are running, and waits for them within that time too.
   *
   * <p>It also waits for a pending save, and makes the final one, for at most {@code
   * orrery.save.close-timeout}. If that fails, it throws a {@link SaveException}.
   */
  @Override
  void close();

  /** What a simulation can be doing. */
  enum Status {
    /** It ticks only when it is stepped. */
    PAUSED,
    /** It ticks by itself. */
    RUNNING,
    /** It has stopped for a failure, and is yet to be closed. */
    FAILED,
    /** It has been closed. */
    CLOSED
  }
}
