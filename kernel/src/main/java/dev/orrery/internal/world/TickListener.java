package dev.orrery.internal.world;

/**
 * Looks at a world after each tick, replayed ones included, before any command of the host's. It
 * may stop the simulation with a {@link dev.orrery.SimulationException}.
 */
public interface TickListener {
  /** The start hooks have run. */
  void started();

  void tickEnded();
}
