package dev.orrery;

import java.util.function.Predicate;

/**
 * Steps and reads a world, wherever its hooks run. A hook must not call these methods on its own
 * simulation, except for {@link #tick}: they would wait for the hook, and so they throw {@link
 * IllegalStateException}.
 */
public interface Stepper extends AutoCloseable {
  /** The last tick finished, or 0 before the first. */
  long tick();

  /**
   * Runs that many ticks, as fast as it can.
   *
   * @throws SimulationException if the simulation fails, or has failed
   */
  void step(long ticks);

  /** Runs one tick. */
  default void step() {
    step(1);
  }

  /**
   * Ticks until a condition holds. It is asked before each tick, with a view that costs no copy and
   * lasts for that call. What it throws is passed on, and leaves the simulation usable.
   *
   * @return true, or false if another thread closed the simulation first
   * @throws SimulationException if the simulation fails, or has failed
   */
  boolean runUntil(Predicate<WorldView> condition);

  /**
   * Takes a snapshot between two ticks. After {@link #close}, it gives the final state.
   *
   * @throws SimulationException if the simulation has failed, since its last tick is half done
   */
  Snapshot snapshot();

  /**
   * Runs the stop hooks, and ends the simulation. Closing again does nothing.
   *
   * @throws SimulationException for a failure that no call has thrown yet
   */
  @Override
  void close();
}
