package dev.orrery.internal.random;

import dev.orrery.RandomStream;
import java.util.function.IntToDoubleFunction;

/**
 * Hörmann's transformed rejection with a squeeze: a curve that is easy to draw from, and lies just
 * above a bell-shaped distribution. The constants come from his PTRS and BTRS.
 *
 * @param squeeze away from the tails, a point under this share of the curve needs no test
 * @param scale brings the curve to the units of the masses
 */
record TransformedRejection(
    double tails, double width, double centre, double squeeze, double scale) {
  /**
   * For masses that add up to 1. The curve of PTRS dips up to 0.6% under them, and its squeeze
   * pokes out as far, so this curve is 1% higher and its squeeze lower.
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

  /** For masses of which the largest is 1, and a probability of at most a half. */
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
      double offset = StandardDistributions.uniform(random) - 0.5;
      double height = StandardDistributions.uniform(random);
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
