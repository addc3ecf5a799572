package dev.orrery.internal.random;

import dev.orrery.RandomStream;

/** The draws with no location or scale, from which the others are made. Each is finite. */
final class StandardDistributions {
  private StandardDistributions() {}

  /** Strictly between 0 and 1, so that its logarithm is neither infinite nor 0. */
  static double uniform(RandomStream random) {
    return ((random.nextLong() >>> 12) + 0.5) * 0x1.0p-52;
  }

  /** More than 0. */
  static double exponential(RandomStream random) {
    return -StrictMath.log(uniform(random));
  }

  /** Marsaglia's polar method. A stream has no room for its second result. */
  static double gaussian(RandomStream random) {
    while (true) {
      double x = 2 * uniform(random) - 1;
      double y = 2 * uniform(random) - 1;
      double square = x * x + y * y;
      if (square < 1) {
        return x * StrictMath.sqrt(-2 * StrictMath.log(square) / square);
      }
    }
  }

  /** Marsaglia and Tsang's method, for a shape of 1 or more. The result is more than 0. */
  static double gamma(RandomStream random, double shape) {
    double centre = shape - 1.0 / 3;
    double spread = 1 / (3 * StrictMath.sqrt(centre));
    while (true) {
      double normal = gaussian(random);
      double root = 1 + spread * normal;
      if (root > 0) {
        double cube = root * root * root;
        double square = normal * normal;
        double height = uniform(random);
        if (height < 1 - 0.0331 * square * square
            || StrictMath.log(height) < square / 2 + centre * (1 - cube + StrictMath.log(cube))) {
          return centre * cube;
        }
      }
    }
  }
}
