package dev.orrery.samples.bench.peers;

import java.util.SplittableRandom;

/**
 * Quick draws for the models on plain arrays. Their bias, of one in 400,000 at most, is left in.
 */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return (int) (((random.nextLong() >>> Integer.SIZE) * bound) >>> Integer.SIZE);
  }

  double fraction() {
    return random.nextDouble();
  }

  void shuffle(int[] values, int count) {
    for (int last = count - 1; last > 0; last--) {
      int drawn = below(last + 1);
      int value = values[drawn];
      values[drawn] = values[last];
      values[last] = value;
    }
  }
}
