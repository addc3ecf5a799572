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
   */
  static SimulationRuntime join(ClassicActorSystemProvider system, Settings settings) {
    return ActorRuntime.join(system, settings);
  }

  /** The settings that simulations get unless they are given others. */
  Settings settings();

  /** Starts a new world, or that of the save which the settings lead to. */
  default Simulation start(Model model) {
    return start(model, settings());
  }

  /** Starts a new world with settings of its own. The threads are the runtime's in any case. */
  Simulation start(Model model, Settings settings);

  /** Goes on from a snapshot. */
  default Simulation start(Snapshot snapshot) {
    return start(snapshot, settings());
  }

  /**
   * Goes on from a snapshot with settings of its own. The threads are the runtime's in any case.
   */
  Simulation start(Snapshot snapshot, Settings settings);

  /** Closes the simulations that are still open, and ends the runtime's threads and actors. */
  @Override
  void close();
}
