package dev.orrery.runtime;

import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import java.util.Map;
import java.util.Optional;

/** How one run of a {@link Sweep} ended. */
public interface Run {
  /** The run's seed. */
  long seed();

  /** The value of each of the model's parameters at the start of the run. */
  Parameters parameters();

  /** The last tick that the run finished. */
  long tick();

  /** The world's figures at the end, or none if the run failed. A figure that threw is NaN. */
  Map<String, Double> figures();

  /**
   * One of the world's figures at the end of the run.
   *
   * @throws IllegalArgumentException if the model has none of that name
   * @throws IllegalStateException if the run failed
   */
  double figure(String name);

  /**
   * The ticks of the {@linkplain Sweep#sampleEvery samples}, and then the last tick, unless the run
   * failed.
   */
  long[] sampledTicks();

  /**
   * A figure's value at each of the {@link #sampledTicks}.
   *
   * @throws IllegalArgumentException if the model has none of that name
   */
  double[] series(String figure);

  /**
   * The world as it ended.
   *
   * @throws IllegalStateException if the run failed, or the sweep does not {@linkplain
   *     Sweep#keepWorlds keep worlds}
   */
  Snapshot world();

  /** What a hook or the condition threw, if the run failed. */
  Optional<Throwable> failure();
}
