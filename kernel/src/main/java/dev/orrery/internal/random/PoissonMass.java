package dev.orrery.internal.random;

/** The probability of a Poisson count. */
final class PoissonMass {
  /** Below this a double holds the factorial exactly. From it on the series is good to 1e-14. */
  private static final int SERIES_FROM = 18;

  private PoissonMass() {}

  static double log(int count, double mean) {
    if (count < SERIES_FROM) {
      double factorial = 1;
      for (int i = 2; i <= count; i++) {
        factorial *= i;
      }
      return count * StrictMath.log(mean) - mean - StrictMath.log(factorial);
    }
    // Stirling's series, with its huge terms cancelled against the mean's before they are rounded.
    double excess = count - mean;
    double square = (double) count * count;
    double series =
        (1.0 / 12 - (1.0 / 360 - (1.0 / 1260 - 1.0 / 1680 / square) / square) / square) / count;
    return excess
        - count * StrictMath.log1p(excess / mean)
        - StrictMath.log(2 * Math.PI * count) / 2
        - series;
  }
}
