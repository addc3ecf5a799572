package dev.orrery.runtime;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.runtime.internal.host.ActorRuntime;
import org.apache.pekko.actor.ClassicActorSystemProvider;

/**
 * Threads and actors that any number of simulations share, each of them cheap to start. A hook must
 * not wait for any simulation of its own runtime.
 */
public interface SimulationRuntime extends AutoCloseable {
  /** A runtime with an actor system of its own, which takes no {@code pekko.*} setting from you. */
  static SimulationRuntime create(Settings settings) {
    return ActorRuntime.create(settings);
  }

  /**
   * A runtime in the host's actor system, typed or classic, which it leaves running when it closes.
   * Hooks still run on {@code orrery.threads} threads of the runtime's own.
   *
   * <p>It closes, with its simulations, in the phase {@code before-actor-system-terminate} of the
   * system's coordinated shutdown. Give that phase the time for a final save.
   */
  static SimulationRuntime join(ClassicActorSystemProvider system, Settings settings) {
    return ActorRuntime.join(system, settings).closingBefore(system);
  }

  /**
   * A runtime in the host's actor system, with the settings in that system's configuration. See
   * {@link #join(ClassicActorSystemProvider, Settings)}.
   */
  static SimulationRuntime join(ClassicActorSystemProvider system) {
    return join(
        system, Settings.builder().config(system.classicSystem().settings().config()).build());
  }

  /** The settings that simulations get unless they are given others. */
  Settings settings();

  /** Starts a new world, or continues from the save in the store of this runtime's settings. */
  default Simulation start(Model model) {
    return start(model, settings());
  }

  /**
   * Starts a world, or continues from its save, with its own settings but this runtime's threads.
   */
  Simulation start(Model model, Settings settings);

  /** Forks a snapshot, with this runtime's settings, but saves and records nothing. */
  default Simulation start(Snapshot snapshot) {
    return start(snapshot, settings().forFork());
  }

  /**
   * Continues from a snapshot on this runtime's threads. Any store or recording in the settings is
   * rewound, as by {@link Simulation#start(Snapshot, Settings)}.
   */
  Simulation start(Snapshot snapshot, Settings settings);

  /** Closes the simulations that are still open, and ends the runtime's threads and actors. */
  @Override
  void close();
}
