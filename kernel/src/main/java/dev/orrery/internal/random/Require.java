package dev.orrery.internal.random;

/** Checks the arguments of a distribution. Each check refuses NaN. */
final class Require {
  private Require() {}

  static void finite(String name, double value) {
    that(Double.isFinite(value), name, "finite", value);
  }

  static void notNegative(String name, double value) {
    that(value >= 0 && Double.isFinite(value), name, "finite and 0 or more", value);
  }

  static void positive(String name, double value) {
    that(value > 0 && Double.isFinite(value), name, "finite and more than 0", value);
  }

  static void probability(double value) {
    that(value >= 0 && value <= 1, "probability", "from 0 to 1", value);
  }

  static void that(boolean holds, String name, String rule, double value) {
    if (!holds) {
      throw invalid(name, rule, value);
    }
  }

  static IllegalArgumentException invalid(String name, String rule, Number value) {
    return new IllegalArgumentException(name + " must be " + rule + ", not " + value);
  }
}
