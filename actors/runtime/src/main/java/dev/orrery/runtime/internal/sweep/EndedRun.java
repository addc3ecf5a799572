package dev.orrery.runtime.internal.sweep;

import dev.orrery.Parameters;
import dev.orrery.SimulationException;
import dev.orrery.internal.base.Names;
import dev.orrery.runtime.Run;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's result. */
record EndedRun(
    long seed,
    Parameters parameters,
    long tick,
    Map<String, Double> figures,
    Optional<Throwable> failure)
    implements Run {
  @Override
  public double figure(String name) {
    if (failure.isPresent()) {
      throw new IllegalStateException(this + " has no figures", failure.get());
    }
    Double value = figures.get(name);
    if (value == null) {
      throw Names.unknown("figure", name, figures.keySet());
    }
    return value;
  }

  /** What went wrong, or null. */
  @Nullable String error() {
    return failure
        .map(cause -> cause instanceof SimulationException ? cause.getMessage() : cause.toString())
        .orElse(null);
  }

  @Override
  public String toString() {
    return "the run with seed %s and %s (%s)"
        .formatted(seed, parameters, failure.isPresent() ? error() : figures);
  }
}
