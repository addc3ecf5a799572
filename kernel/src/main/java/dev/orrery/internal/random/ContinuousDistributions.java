package dev.orrery.internal.random;

import dev.orrery.RandomStream;

/** The continuous distributions. A result may overflow or underflow, but is never NaN. */
public final class ContinuousDistributions {
  private ContinuousDistributions() {}

  public static double gaussian(RandomStream random, double mean, double deviation) {
    Require.finite("mean", mean);
    Require.notNegative("deviation", deviation);
    return mean + deviation * standardGaussian(random);
  }

  public static double logNormal(RandomStream random, double mu, double sigma) {
    Require.finite("mu", mu);
    Require.notNegative("sigma", sigma);
    return StrictMath.exp(mu + sigma * standardGaussian(random));
  }

  public static double exponential(RandomStream random, double mean) {
    Require.notNegative("mean", mean);
    return mean * standardExponential(random);
  }

  public static double gamma(RandomStream random, double shape, double scale) {
    Require.positive("shape", shape);
    Require.notNegative("scale", scale);
    return raisedGamma(random, shape) * StrictMath.exp(-lowering(random, shape) / shape) * scale;
  }

  /** A beta variate: X / (X + Y) for two gammas, by logarithms, since small shapes give 0 / 0. */
  public static double beta(RandomStream random, double a, double b) {
    Require.positive("a", a);
    Require.positive("b", b);
    double logX = StrictMath.log(raisedGamma(random, a));
    double logY = StrictMath.log(raisedGamma(random, b));
    // Each lowering over its own shape may be infinite, so the division comes last.
    double least = Math.min(a, b);
    double lowered = lowering(random, a) * (least / a) - lowering(random, b) * (least / b);
    return 1 / (1 + StrictMath.exp(logY - logX + lowered / least));
  }

  public static double weibull(RandomStream random, double shape, double scale) {
    Require.positive("shape", shape);
    Require.notNegative("scale", scale);
    double unscaled = StrictMath.exp(StrictMath.log(standardExponential(random)) / shape);
    return scale == 0 ? 0 : scale * unscaled;
  }

  public static double pareto(RandomStream random, double minimum, double shape) {
    Require.positive("minimum", minimum);
    Require.positive("shape", shape);
    return minimum * StrictMath.exp(standardExponential(random) / shape);
  }

  public static double triangular(RandomStream random, double min, double mode, double max) {
    Require.finite("min", min);
    Require.finite("max", max);
    double width = max - min;
    Require.notNegative("max - min", width);
    if (!(mode >= min && mode <= max)) {
      throw Require.invalid("mode", "from " + min + " to " + max, mode);
    }
    double belowMode = width == 0 ? 0 : (mode - min) / width;
    double area = openUniform(random);
    double drawn =
        area < belowMode
            ? min + width * StrictMath.sqrt(area * belowMode)
            : max - width * StrictMath.sqrt((1 - area) * (1 - belowMode));
    return Math.max(min, Math.min(max, drawn));
  }

  /**
   * A gamma variate, with 1 added to a shape below 1. Multiplying it by exp(-lowering / shape)
   * undoes that.
   */
  private static double raisedGamma(RandomStream random, double shape) {
    return standardGamma(random, shape < 1 ? shape + 1 : shape);
  }

  private static double lowering(RandomStream random, double shape) {
    return shape < 1 ? standardExponential(random) : 0;
  }

  /** A uniform variate strictly between 0 and 1, so that its logarithm is finite and not 0. */
  static double openUniform(RandomStream random) {
    return ((random.nextLong() >>> 12) + 0.5) * 0x1.0p-52;
  }

  /** An exponential variate of mean 1. It is finite, and more than 0. */
  static double standardExponential(RandomStream random) {
    return -StrictMath.log(openUniform(random));
  }

  /** A standard normal, by Marsaglia's polar method. A stream cannot keep its second result. */
  private static double standardGaussian(RandomStream random) {
    while (true) {
      double x = 2 * openUniform(random) - 1;
      double y = 2 * openUniform(random) - 1;
      double square = x * x + y * y;
      if (square < 1) {
        return x * StrictMath.sqrt(-2 * StrictMath.log(square) / square);
      }
    }
  }

  /** A finite, positive gamma of scale 1 and shape 1 or more, by Marsaglia and Tsang's method. */
  private static double standardGamma(RandomStream random, double shape) {
    double centre = shape - 1.0 / 3;
    double spread = 1 / (3 * StrictMath.sqrt(centre));
    while (true) {
      double normal = standardGaussian(random);
      double root = 1 + spread * normal;
      if (root > 0) {
        double cube = root * root * root;
        double square = normal * normal;
        double height = openUniform(random);
        if (height < 1 - 0.0331 * square * square
            || StrictMath.log(height) < square / 2 + centre * (1 - cube + StrictMath.log(cube))) {
          return centre * cube;
        }
      }
    }
  }
}
