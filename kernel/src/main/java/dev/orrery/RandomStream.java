package dev.orrery;

import dev.orrery.internal.random.Choices;
import dev.orrery.internal.random.ContinuousDistributions;
import dev.orrery.internal.random.DiscreteDistributions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Random numbers that depend only on the world's seed, the dimension, the stream's name, the tick,
 * and the draws from this stream so far in the tick. They are the same on every JDK. A stream lasts
 * for the hook that it came from. It is not for cryptography.
 *
 * <p>A method throws {@link IllegalArgumentException} for an argument that is out of range, NaN or
 * infinite, and has then drawn nothing. No result is NaN, but one too large for a double is
 * infinite, and one too small is 0.
 */
public interface RandomStream {
  /** Any long. */
  long nextLong();

  /** An int from 0 up to, and not including, {@code bound}. */
  int nextInt(int bound);

  /** An int from {@code origin} up to, and not including, {@code bound}. */
  int nextInt(int origin, int bound);

  /** A double from 0 up to, and not including, 1. */
  double nextDouble();

  /** A double from {@code origin} up to, and not including, {@code bound}. */
  double nextDouble(double origin, double bound);

  /** True with the given probability, which is from 0 to 1. It always takes one draw. */
  boolean chance(double probability);

  /** From the normal distribution with that mean, and a standard deviation of 0 or more. */
  default double gaussian(double mean, double deviation) {
    return ContinuousDistributions.gaussian(this, mean, deviation);
  }

  /** A number whose natural logarithm is {@code gaussian(mu, sigma)}. */
  default double logNormal(double mu, double sigma) {
    return ContinuousDistributions.logNormal(this, mu, sigma);
  }

  /** The wait for an event that is as likely at any moment. The mean, 0 or more, is 1 / rate. */
  default double exponential(double mean) {
    return ContinuousDistributions.exponential(this, mean);
  }

  /** From the gamma distribution with mean {@code shape * scale}. Only the scale may be 0. */
  default double gamma(double shape, double scale) {
    return ContinuousDistributions.gamma(this, shape, scale);
  }

  /** From 0 to 1, both included, with mean {@code a / (a + b)}. Both shapes are more than 0. */
  default double beta(double a, double b) {
    return ContinuousDistributions.beta(this, a, b);
  }

  /** A lifetime that exceeds x with probability exp(-(x / scale)^shape). The scale may be 0. */
  default double weibull(double shape, double scale) {
    return ContinuousDistributions.weibull(this, shape, scale);
  }

  /** At least the minimum, and above x with probability (minimum / x)^shape. Both exceed 0. */
  default double pareto(double minimum, double shape) {
    return ContinuousDistributions.pareto(this, minimum, shape);
  }

  /** From {@code min} to {@code max}, most likely near {@code mode}. Any of them may be equal. */
  default double triangular(double min, double mode, double max) {
    return ContinuousDistributions.triangular(this, min, mode, max);
  }

  /** How many independent events happen, when the mean is from 0 to 2,000,000,000. */
  default int poisson(double mean) {
    return DiscreteDistributions.poisson(this, mean);
  }

  /** How many of some trials succeed, each with the given probability. */
  default int binomial(int trials, double probability) {
    return DiscreteDistributions.binomial(this, trials, probability);
  }

  /**
   * How many trials fail before the first succeeds, each with the given probability of success. The
   * success is not counted, so a probability of 1 gives 0. The count stops at {@link
   * Long#MAX_VALUE}, which a probability of 0 always gives.
   */
  default long geometric(double probability) {
    return DiscreteDistributions.geometric(this, probability);
  }

  /** An element of a list that is not empty, each as likely as any other. */
  default <T extends @Nullable Object> T pick(List<T> list) {
    return Choices.pick(this, list);
  }

  /** Reorders a list in place, each order as likely as any other. The list may be empty. */
  default void shuffle(List<?> list) {
    Choices.shuffle(this, list);
  }

  /**
   * An index into the weights, with a probability in proportion to its weight. They are 0 or more,
   * and not all 0. It reads them all, so for many draws from the same ones use {@link Weights}.
   */
  default int weighted(double... weights) {
    return Choices.weighted(this, weights);
  }

  /** The same in constant time. It has the same odds, but gives other indexes for one seed. */
  default int weighted(Weights weights) {
    return weights.table.draw(this);
  }
}
