package dev.orrery.internal.random;

import static dev.orrery.internal.random.ContinuousDistributions.openUniform;
import static dev.orrery.internal.random.ContinuousDistributions.standardExponential;

import dev.orrery.RandomStream;
import java.util.function.IntToDoubleFunction;

/** The discrete distributions. Each is exact, at an expected cost that no argument makes large. */
public final class DiscreteDistributions {
  /** {@code Integer.MAX_VALUE} is over 3,000 deviations above this mean. */
  private static final double MAX_POISSON_MEAN = 2e9;

  /** Transformed rejection is valid from this mean on. Below it, a search from 0 is short. */
  private static final double HAT_MEAN = 10;

  /**
   * Below this count a double holds the factorial exactly. From it on, Stirling's series is good to
   * 1e-14.
   */
  private static final int SERIES_FROM = 18;

  private DiscreteDistributions() {}

  public static int poisson(RandomStream random, double mean) {
    Require.that(mean >= 0 && mean <= MAX_POISSON_MEAN, "mean", "from 0 to 2,000,000,000", mean);
    return mean < HAT_MEAN
        ? search(random, StrictMath.exp(-mean), k -> mean / (k + 1))
        : TransformedRejection.overPoisson(mean)
            .draw(random, Integer.MAX_VALUE, k -> logPoissonMass(k, mean));
  }

  public static int binomial(RandomStream random, int trials, double probability) {
    if (trials < 0) {
      throw Require.invalid("trials", "0 or more", trials);
    }
    Require.probability(probability);
    return probability > 0.5
        ? trials - rarerOutcomes(random, trials, 1 - probability)
        : rarerOutcomes(random, trials, probability);
  }

  /** A geometric variate, by inversion. The cast rounds down, and saturates at the largest long. */
  public static long geometric(RandomStream random, double probability) {
    Require.probability(probability);
    return (long) (standardExponential(random) / Math.abs(StrictMath.log1p(-probability)));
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
        k -> logPoissonMass(k, mean) + logPoissonMass(trials - k, trials - mean);
    int mode = (int) ((trials + 1.0) * probability);
    return TransformedRejection.overBinomial(trials, probability)
        .draw(random, trials, k -> logMass.applyAsDouble(k) - logMass.applyAsDouble(mode));
  }

  /** Draws by inversion from 0, and again if rounding has left the masses short of 1. */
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

  /** The natural logarithm of the probability of a Poisson count. */
  private static double logPoissonMass(int count, double mean) {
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

  /**
   * Hörmann's transformed rejection with a squeeze: a curve that is easy to draw from, and lies
   * just above a bell-shaped distribution. The constants come from his PTRS and BTRS.
   *
   * @param squeeze away from the tails, a point under this share of the curve needs no test
   * @param scale brings the curve to the units of the masses
   */
  private record TransformedRejection(
      double tails, double width, double centre, double squeeze, double scale) {
    /**
     * The curve for a Poisson distribution, whose masses add up to 1. That of PTRS dips up to 0.6%
     * under them, and its squeeze rises as far above, so this curve is 1% higher and its squeeze
     * lower.
     */
    static TransformedRejection overPoisson(double mean) {
      double width = 0.931 + 2.53 * StrictMath.sqrt(mean);
      return new TransformedRejection(
          -0.059 + 0.02483 * width,
          width,
          mean + 0.43,
          0.91 - 3.6224 / (width - 2),
          1.01 * (1.1239 + 1.1328 / (width - 3.4)));
    }

    /**
     * The curve for a binomial distribution with a probability of at most a half, whose masses are
     * scaled so that the largest is 1.
     */
    static TransformedRejection overBinomial(int trials, double probability) {
      double deviation = StrictMath.sqrt(trials * probability * (1 - probability));
      double width = 1.15 + 2.53 * deviation;
      return new TransformedRejection(
          -0.0873 + 0.0248 * width + 0.01 * probability,
          width,
          trials * probability + 0.5,
          0.92 - 4.2 / width,
          (2.83 + 5.1 / width) * deviation);
    }

    int draw(RandomStream random, int max, IntToDoubleFunction logMass) {
      while (true) {
        double offset = openUniform(random) - 0.5;
        double height = openUniform(random);
        double toEdge = 0.5 - Math.abs(offset);
        double count = Math.floor((2 * tails / toEdge + width) * offset + centre);
        if (count < 0 || count > max) {
          continue;
        }
        if ((toEdge >= 0.07 && height <= squeeze)
            || StrictMath.log(height * scale / (tails / (toEdge * toEdge) + width))
                <= logMass.applyAsDouble((int) count)) {
          return (int) count;
        }
      }
    }
  }
}
