package dev.orrery.internal.random;

import dev.orrery.RandomStream;

/** The continuous distributions. A result may overflow or underflow, but is never NaN. */
public final class ContinuousDistributions {
  private ContinuousDistributions() {}

  public static double gaussian(RandomStream random, double mean, double deviation) {
    Require.finite("mean", mean);
    Require.notNegative("deviation", deviation);
    return mean + deviation * StandardDistributions.gaussian(random);
  }

  public static double logNormal(RandomStream random, double mu, double sigma) {
    Require.finite("mu", mu);
    Require.notNegative("sigma", sigma);
    return StrictMath.exp(mu + sigma * StandardDistributions.gaussian(random));
  }

  public static double exponential(RandomStream random, double mean) {
    Require.notNegative("mean", mean);
    return mean * StandardDistributions.exponential(random);
  }

  public static double gamma(RandomStream random, double shape, double scale) {
    Require.positive("shape", shape);
    Require.notNegative("scale", scale);
    return raisedGamma(random, shape) * StrictMath.exp(-lowering(random, shape) / shape) * scale;
  }

  /** X / (X + Y) for two gammas, by their logarithms, since small shapes would give 0 / 0. */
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
    double unscaled =
        StrictMath.exp(StrictMath.log(StandardDistributions.exponential(random)) / shape);
    return scale == 0 ? 0 : scale * unscaled;
  }

  public static double pareto(RandomStream random, double minimum, double shape) {
    Require.positive("minimum", minimum);
    Require.positive("shape", shape);
    return minimum * StrictMath.exp(StandardDistributions.exponential(random) / shape);
  }

  public static double triangular(RandomStream random, double min, double mode, double max) {
    Require.finite("min", min);
    Require.finite("max", max);
    double width = max - min;
    Require.notNegative("max - min", width);
    if (!(mode >= min && mode <= max)) {
      throw Require.refusal("mode", "from " + min + " to " + max, mode);
    }
    double belowMode = width == 0 ? 0 : (mode - min) / width;
    double area = StandardDistributions.uniform(random);
    double drawn =
        area < belowMode
            ? min + width * StrictMath.sqrt(area * belowMode)
            : max - width * StrictMath.sqrt((1 - area) * (1 - belowMode));
    return Math.max(min, Math.min(max, drawn));
  }

  /** A gamma of a shape below 1 is one of that shape plus 1, times exp(-lowering / shape). */
  private static double raisedGamma(RandomStream random, double shape) {
    return StandardDistributions.gamma(random, shape < 1 ? shape + 1 : shape);
  }

  private static double lowering(RandomStream random, double shape) {
    return shape < 1 ? StandardDistributions.exponential(random) : 0;
  }
}
