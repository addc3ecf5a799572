package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Tests of goodness of fit. The seed is fixed, and one seed in 10,000 would fail a true match. */
final class Fit {
  private static final int REALS = 20_000;
  private static final int COUNTS = 50_000;

  private Fit() {}

  /** Kolmogorov and Smirnov's test. */
  static void assertCdf(ToDoubleFunction<RandomStream> draw, DoubleUnaryOperator cdf) {
    double[] shares = new double[REALS];
    Worlds.run(
        dim -> {
          RandomStream random = dim.random("fit");
          Arrays.setAll(shares, i -> cdf.applyAsDouble(draw.applyAsDouble(random)));
        });
    Arrays.sort(shares);
    double gap = 0;
    for (int i = 0; i < REALS; i++) {
      gap = Math.max(gap, Math.max(shares[i] - i / (double) REALS, (i + 1.0) / REALS - shares[i]));
    }
    assertThat(gap * Math.sqrt(REALS)).as("Kolmogorov's statistic").isLessThan(2.23);
  }

  /** Pearson's test, with masses in any unit for the counts from {@code first} on. */
  static void assertMasses(ToLongFunction<RandomStream> draw, int first, double... masses) {
    int[] seen = new int[masses.length];
    Worlds.run(
        dim -> {
          RandomStream random = dim.random("fit");
          for (int i = 0; i < COUNTS; i++) {
            seen[Math.toIntExact(draw.applyAsLong(random) - first)]++;
          }
        });
    double total = Arrays.stream(masses).sum();
    double statistic = 0;
    int bins = 0;
    double expected = 0;
    double observed = 0;
    double left = COUNTS;
    for (int i = 0; i < masses.length; i++) {
      if (masses[i] == 0) {
        assertThat(seen[i]).as("draws of %s, which has no mass", first + i).isZero();
      }
      expected += masses[i] / total * COUNTS;
      observed += seen[i];
      // Narrow bins toward the tails, and wide ones between, where they would only add noise.
      double enough = Math.max(20, Math.min(left, COUNTS - left) / 8);
      if (i == masses.length - 1 || (expected >= enough && left - expected >= 20)) {
        statistic += (observed - expected) * (observed - expected) / expected;
        bins++;
        left -= expected;
        expected = 0;
        observed = 0;
      }
    }
    assertThat(statistic).as("chi-square over %s bins", bins).isLessThan(limit(bins - 1));
  }

  /** The same for a bell, given how the mass grows from each count to the next. */
  static void assertBell(
      ToLongFunction<RandomStream> draw, double mean, double variance, IntToDoubleFunction growth) {
    int reach = 10 + (int) (7 * Math.sqrt(variance));
    int first = Math.max(0, (int) mean - reach);
    double[] masses = new double[(int) mean - first + reach];
    masses[0] = 1;
    for (int i = 1; i < masses.length; i++) {
      masses[i] = masses[i - 1] * growth.applyAsDouble(first + i - 1);
    }
    assertMasses(draw, first, masses);
  }

  static double normalCdf(double x) {
    return (1 + Math.signum(x) * gammaCdf(0.5, Math.sqrt(Math.PI), x * x / 2)) / 2;
  }

  /** By its power series, given the gamma function's value at the shape. */
  static double gammaCdf(double shape, double gammaOfShape, double x) {
    double sum = 0;
    double term = 1 / shape;
    for (int n = 1; term > sum * 1e-12; n++) {
      sum += term;
      term *= x / (shape + n);
    }
    return sum * Math.pow(x, shape) * Math.exp(-x) / gammaOfShape;
  }

  /** Wilson and Hilferty's approximation. */
  private static double limit(int degrees) {
    double variance = 2.0 / (9 * degrees);
    return degrees * Math.pow(1 - variance + 3.72 * Math.sqrt(variance), 3);
  }
}
