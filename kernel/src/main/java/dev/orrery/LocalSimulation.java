package dev.orrery;

import dev.orrery.internal.world.LocalDriver;

/**
 * Runs a world on the caller's own thread, for an app with its own main loop. It starts no thread,
 * and gives the same result as the parallel runtime. One thread at a time may use it, though any
 * may queue input. That thread also runs the listeners and completes the futures, after each tick.
 *
 * <p>A job that is started with no delay is due in the next tick. Each job runs on that thread too,
 * just before the tick in which it is due.
 */
public interface LocalSimulation extends Stepper {
  /** Starts a new world with seed 1. A hook that throws stops the simulation. */
  static LocalSimulation start(Model model) {
    return start(model, 1);
  }

  /** Starts a new world with a seed. A hook that throws stops the simulation. */
  static LocalSimulation start(Model model, long seed) {
    return start(model, seed, FailurePolicy.STOP);
  }

  /** Starts a new world with a seed and parameters. A hook that throws stops the simulation. */
  static LocalSimulation start(Model model, long seed, Parameters parameters) {
    return start(model, seed, parameters, FailurePolicy.STOP);
  }

  /** Starts a new world with a seed and a failure policy, and runs its create and start hooks. */
  static LocalSimulation start(Model model, long seed, FailurePolicy onFailure) {
    return start(model, seed, Parameters.NONE, onFailure);
  }

  /**
   * Starts a new world with a seed, parameters and a failure policy, and runs its create and start
   * hooks.
   */
  static LocalSimulation start(
      Model model, long seed, Parameters parameters, FailurePolicy onFailure) {
    return LocalDriver.start(model, seed, parameters, onFailure, false);
  }

  /** Continues from a snapshot, and runs the start hooks. A hook that throws stops it. */
  static LocalSimulation start(Snapshot snapshot) {
    return start(snapshot, FailurePolicy.STOP);
  }

  /** Continues from a snapshot with a failure policy, and runs the start hooks. */
  static LocalSimulation start(Snapshot snapshot, FailurePolicy onFailure) {
    return LocalDriver.start(snapshot, onFailure, false);
  }
}
