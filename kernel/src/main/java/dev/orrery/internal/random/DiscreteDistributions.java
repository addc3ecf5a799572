package dev.orrery.internal.random;

import dev.orrery.RandomStream;
import java.util.function.IntToDoubleFunction;

/** The discrete distributions. Each is exact, at an expected cost that no argument makes large. */
public final class DiscreteDistributions {
  /** The largest int is over 3,000 deviations above it. */
  private static final double MAX_POISSON_MEAN = 2e9;

  /** The hats hold from this mean on. Below it a search from 0 is short. */
  private static final double HAT_MEAN = 10;

  private DiscreteDistributions() {}

  public static int poisson(RandomStream random, double mean) {
    Require.that(mean >= 0 && mean <= MAX_POISSON_MEAN, "mean", "from 0 to 2,000,000,000", mean);
    return mean < HAT_MEAN
        ? search(random, StrictMath.exp(-mean), k -> mean / (k + 1))
        : TransformedRejection.overPoisson(mean)
            .draw(random, Integer.MAX_VALUE, k -> PoissonMass.log(k, mean));
  }

  public static int binomial(RandomStream random, int trials, double probability) {
    if (trials < 0) {
      throw Require.refusal("trials", "0 or more", trials);
    }
    Require.probability(probability);
    return probability > 0.5
        ? trials - rarerOutcomes(random, trials, 1 - probability)
        : rarerOutcomes(random, trials, probability);
  }

  /** The cast rounds down, and stops at the largest long. */
  public static long geometric(RandomStream random, double probability) {
    Require.probability(probability);
    return (long)
        (StandardDistributions.exponential(random) / Math.abs(StrictMath.log1p(-probability)));
  }

  private static int rarerOutcomes(RandomStream random, int trials, double probability) {
    double mean = trials * probability;
    if (mean < HAT_MEAN) {
      double odds = probability / (1 - probability);
      double massOfNone = StrictMath.exp(trials * StrictMath.log1p(-probability));
      return search(random, massOfNone, k -> odds * (trials - k) / (k + 1));
    }
    // But for a constant factor, the mass is that of two Poisson counts: successes and failures.
    IntToDoubleFunction logMass =
        k -> PoissonMass.log(k, mean) + PoissonMass.log(trials - k, trials - mean);
    int mode = (int) ((trials + 1.0) * probability);
    return TransformedRejection.overBinomial(trials, probability)
        .draw(random, trials, k -> logMass.applyAsDouble(k) - logMass.applyAsDouble(mode));
  }

  /** Inversion. It draws again if rounding has left the masses short of 1. */
  private static int search(RandomStream random, double massOfNone, IntToDoubleFunction toNext) {
    while (true) {
      double left = random.nextDouble();
      double mass = massOfNone;
      for (int k = 0; mass > 0; k++) {
        if (left < mass) {
          return k;
        }
        left -= mass;
        mass *= toNext.applyAsDouble(k);
      }
    }
  }
}
