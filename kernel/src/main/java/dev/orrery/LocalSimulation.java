package dev.orrery;

import dev.orrery.internal.world.LocalDriver;
import dev.orrery.internal.world.WorldFactory;
import dev.orrery.internal.world.WorldState;

/**
 * Runs a world on the caller's own thread, for an app with its own main loop. It starts no thread,
 * and gives the same result as the parallel runtime. One thread at a time may use it, though any
 * may queue input. That thread also runs the listeners and completes the futures, after each tick.
 *
 * <p>A job that names no tick is due in the next. Each job runs on that thread too, just before the
 * tick in which it is due.
 */
public interface LocalSimulation extends Stepper {
  /** Starts a new world with seed 1, which stops at the first failure. */
  static LocalSimulation start(Model model) {
    return start(model, 1);
  }

  /** Starts a new world, which stops at the first failure. */
  static LocalSimulation start(Model model, long seed) {
    return start(model, seed, FailurePolicy.STOP);
  }

  /** The same with values for some parameters. */
  static LocalSimulation start(Model model, long seed, Parameters parameters) {
    return start(model, seed, parameters, FailurePolicy.STOP);
  }

  /** Starts a new world, and runs its create and start hooks. */
  static LocalSimulation start(Model model, long seed, FailurePolicy onFailure) {
    return start(model, seed, Parameters.NONE, onFailure);
  }

  /** The same with values for some parameters. */
  static LocalSimulation start(
      Model model, long seed, Parameters parameters, FailurePolicy onFailure) {
    return LocalDriver.start(
        WorldFactory.create(model, seed, parameters, new WorldState.Options(onFailure)));
  }

  /** Goes on from a snapshot, and stops at the first failure. */
  static LocalSimulation start(Snapshot snapshot) {
    return start(snapshot, FailurePolicy.STOP);
  }

  /** Goes on from a snapshot, and runs the start hooks. */
  static LocalSimulation start(Snapshot snapshot, FailurePolicy onFailure) {
    return LocalDriver.start(WorldFactory.restore(snapshot, new WorldState.Options(onFailure)));
  }
}
