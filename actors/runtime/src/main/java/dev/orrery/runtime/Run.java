package dev.orrery.runtime;

import dev.orrery.Parameters;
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

  /** The world's figures at that tick, or none if it failed. */
  Map<String, Double> figures();

  /**
   * One of them.
   *
   * @throws IllegalArgumentException if the model has none of that name
   * @throws IllegalStateException if the run failed
   */
  double figure(String name);

  /** What a hook, a figure or the condition threw, if the run failed. */
  Optional<Throwable> failure();
}
