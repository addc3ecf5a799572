package dev.orrery.runtime;

import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import java.util.Map;
import java.util.Optional;

/** How one run of a {@link Sweep} ended. */
public interface Run {
  /** Its seed. */
  long seed();

  /** The value of each of the model's parameters at its start. */
  Parameters parameters();

  /** The last tick that it finished. */
  long tick();

  /** The world's figures at that tick, or none if it failed. One that threw is NaN. */
  Map<String, Double> figures();

  /**
   * One of them.
   *
   * @throws IllegalArgumentException if the model has none of that name
   * @throws IllegalStateException if the run failed
   */
  double figure(String name);

  /**
   * The ticks of its {@linkplain Sweep#sampleEvery samples}, and then its last, unless it failed.
   */
  long[] sampledTicks();

  /**
   * A figure at each of those ticks.
   *
   * @throws IllegalArgumentException if the model has none of that name
   */
  double[] series(String figure);

  /**
   * The world as it ended.
   *
   * @throws IllegalStateException if it failed, or the sweep does not {@linkplain Sweep#keepWorlds
   *     keep worlds}
   */
  Snapshot world();

  /** What a hook or the condition threw, if the run failed. */
  Optional<Throwable> failure();
}
