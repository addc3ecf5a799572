package dev.orrery.internal.job;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A part of a model that needs something live in each world. */
public interface Extension {
  /**
   * Is called once for each world, before any hook. What it throws comes out of the start as it is.
   *
   * @param settings the {@code Config} of the simulation's settings, or null where there are none
   */
  JobService open(@Nullable Object settings);

  /** What must be alike on all nodes of a cluster, by name. */
  default Map<String, String> describe() {
    return Map.of();
  }
}
