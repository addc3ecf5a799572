package dev.orrery.samples.bench;

import java.util.List;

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

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
