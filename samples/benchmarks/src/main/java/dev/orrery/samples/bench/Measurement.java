package dev.orrery.samples.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a benchmark found.
 *
 * @param value the median over the forks, or NaN if it could not be run here
 * @param detail the two sides' times, for a ratio
 */
public record Measurement(double value, double low, double high, String detail) {
  static Measurement notRun(String reason) {
    return new Measurement(Double.NaN, Double.NaN, Double.NaN, "not run: " + reason);
  }

  /** The geometric mean of some ratios, between that of their lows and that of their highs. */
  static Measurement geometricMean(List<Measurement> ratios) {
    ToDoubleFunction<ToDoubleFunction<Measurement>> mean =
        part ->
            Math.exp(ratios.stream().mapToDouble(part).map(Math::log).average().orElse(Double.NaN));
    return new Measurement(
        mean.applyAsDouble(Measurement::value),
        mean.applyAsDouble(Measurement::low),
        mean.applyAsDouble(Measurement::high),
        "the geometric mean of " + ratios.size() + " rows");
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
