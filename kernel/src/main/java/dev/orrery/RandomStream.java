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
  /** A uniformly drawn long. */
  long nextLong();

  /** A uniform int from 0 up to, and not including, {@code bound}. */
  int nextInt(int bound);

  /** A uniform int from {@code origin} up to, and not including, {@code bound}. */
  int nextInt(int origin, int bound);

  /** A uniform double from 0 up to, and not including, 1. */
  double nextDouble();

  /** A uniform double from {@code origin} up to, and not including, {@code bound}. */
  double nextDouble(double origin, double bound);

  /** True with a probability from 0 to 1, both included. It always takes one draw. */
  boolean chance(double probability);

  /** A normal variate with that mean, and a standard deviation of 0 or more. */
  default double gaussian(double mean, double deviation) {
    return ContinuousDistributions.gaussian(this, mean, deviation);
  }

  /** A log-normal variate, whose natural logarithm is {@code gaussian(mu, sigma)}. */
  default double logNormal(double mu, double sigma) {
    return ContinuousDistributions.logNormal(this, mu, sigma);
  }

  /** An exponential variate. The mean is 0 or more, and is 1 / rate. */
  default double exponential(double mean) {
    return ContinuousDistributions.exponential(this, mean);
  }

  /** A gamma variate with mean {@code shape * scale}. The shape is above 0; the scale may be 0. */
  default double gamma(double shape, double scale) {
    return ContinuousDistributions.gamma(this, shape, scale);
  }

  /** A beta variate from 0 to 1 inclusive, with mean {@code a / (a + b)}. Both are above 0. */
  default double beta(double a, double b) {
    return ContinuousDistributions.beta(this, a, b);
  }

  /**
   * A Weibull variate, which exceeds x with probability exp(-(x / scale)^shape). The shape is above
   * 0, and the scale is 0 or more.
   */
  default double weibull(double shape, double scale) {
    return ContinuousDistributions.weibull(this, shape, scale);
  }

  /**
   * A Pareto variate, which is at least the minimum, and exceeds x with probability (minimum /
   * x)^shape. Both arguments are above 0.
   */
  default double pareto(double minimum, double shape) {
    return ContinuousDistributions.pareto(this, minimum, shape);
  }

  /**
   * A triangular variate from {@code min} to {@code max}, both included, and most likely near
   * {@code mode}. Any of the three may be equal.
   */
  default double triangular(double min, double mode, double max) {
    return ContinuousDistributions.triangular(this, min, mode, max);
  }

  /** A Poisson count, with a mean from 0 to 2,000,000,000 inclusive. */
  default int poisson(double mean) {
    return DiscreteDistributions.poisson(this, mean);
  }

  /** A binomial count: how many of the trials succeed, each with the given probability. */
  default int binomial(int trials, double probability) {
    return DiscreteDistributions.binomial(this, trials, probability);
  }

  /**
   * A geometric count: how many trials fail before the first succeeds, each with the given
   * probability of success. The success is not counted, so a probability of 1 gives 0. The count
   * stops at {@link Long#MAX_VALUE}, which a probability of 0 always gives.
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
   * An index into the weights, with a probability in proportion to its weight. The weights are 0 or
   * more, and not all 0. Each call reads them all, so for many draws from the same weights use
   * {@link Weights}.
   */
  default int weighted(double... weights) {
    return Choices.weighted(this, weights);
  }

  /**
   * An index into prepared weights, with a probability in proportion to its weight, in constant
   * time. For one seed it gives other indexes than {@link #weighted(double...)} does.
   */
  default int weighted(Weights weights) {
    return weights.table.draw(this);
  }
}
