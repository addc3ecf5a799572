package dev.orrery.runtime.internal.sweep;

import dev.orrery.Parameters;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.runtime.Run;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A run's result. */
record EndedRun(
    long seed,
    Parameters parameters,
    long tick,
    FigureSamples samples,
    @Nullable Snapshot kept,
    Optional<Throwable> failure)
    implements Run {
  @Override
  public Map<String, Double> figures() {
    Map<String, Double> last = new LinkedHashMap<>();
    for (int i = 0; failure.isEmpty() && i < samples.figures.size(); i++) {
      last.put(samples.figures.get(i).name(), samples.value(samples.size() - 1, i));
    }
    return Collections.unmodifiableMap(last);
  }

  @Override
  public double figure(String name) {
    requireSuccess();
    return samples.value(samples.size() - 1, samples.numberOf(name));
  }

  @Override
  public long[] sampledTicks() {
    return samples.ticks();
  }

  @Override
  public double[] series(String figure) {
    int number = samples.numberOf(figure);
    return IntStream.range(0, samples.size()).mapToDouble(i -> samples.value(i, number)).toArray();
  }

  @Override
  public Snapshot world() {
    requireSuccess();
    if (kept == null) {
      throw new IllegalStateException("a run keeps its world only after keepWorlds() on its sweep");
    }
    return kept;
  }

  private void requireSuccess() {
    if (failure.isPresent()) {
      throw new IllegalStateException(this + " failed", failure.get());
    }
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
        .formatted(seed, parameters, failure.isPresent() ? error() : figures());
  }
}
