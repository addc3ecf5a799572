package dev.orrery;

/**
 * Random numbers that depend only on the world's seed, the dimension, the stream's name, the tick,
 * and the draws from this stream so far in the tick. They are the same on every JDK. A stream lasts
 * for the hook that it came from. It is not for cryptography.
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
}
