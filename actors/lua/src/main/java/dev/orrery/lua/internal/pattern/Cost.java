package dev.orrery.lua.internal.pattern;

import java.util.Arrays;

/**
 * A number of steps that grows with the bytes left in the subject, {@code n}. Term {@code k} is a
 * multiple of {@code C(n + k, k)}, so that summing over all lengths up to {@code n} just moves each
 * term up by one.
 */
final class Cost {
  private final double[] terms;

  private Cost(double... terms) {
    this.terms = terms;
  }

  static Cost of(double steps) {
    return new Cost(steps);
  }

  /** Some steps for each byte, and for the end. */
  static Cost perByte(double steps) {
    return new Cost(0, steps);
  }

  Cost plus(double steps) {
    return plus(of(steps));
  }

  Cost plus(Cost other) {
    double[] sum = Arrays.copyOf(terms, Math.max(terms.length, other.terms.length));
    for (int k = 0; k < other.terms.length; k++) {
      sum[k] += other.terms[k];
    }
    return new Cost(sum);
  }

  /** The cost of doing this from every offset. */
  Cost everywhere() {
    double[] sum = new double[terms.length + 1];
    System.arraycopy(terms, 0, sum, 1, terms.length);
    return new Cost(sum);
  }

  double at(int length) {
    double steps = 0;
    double ways = 1;
    for (int k = 0; k < terms.length; k++) {
      // An infinite number of ways times no steps would be NaN.
      steps += terms[k] == 0 ? 0 : terms[k] * ways;
      ways = ways * (length + k + 1.0) / (k + 1);
    }
    return steps;
  }
}
