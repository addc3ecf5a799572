package dev.orrery.internal.access;

import dev.orrery.RandomStream;
import dev.orrery.internal.base.Hasher;
import org.jspecify.annotations.Nullable;

/** A SplitMix64 stream, over a state that may be shared. With no lease it never expires. */
public final class SplitMix implements RandomStream {
  private static final long LOW_HALF = 0xffffffffL;

  private final @Nullable Lease lease;
  private final long[] state;

  public SplitMix(@Nullable Lease lease, long[] state) {
    this.lease = lease;
    this.state = state;
  }

  @Override
  public long nextLong() {
    if (lease != null) {
      lease.checkRead("a random stream");
    }
    return Hasher.mix(state[0] += Hasher.GOLDEN_GAMMA);
  }

  @Override
  public int nextInt(int bound) {
    return nextInt(0, bound);
  }

  /** Lemire's method: the top of a 32-bit draw times the range, with the bias rejected. */
  @Override
  public int nextInt(int origin, int bound) {
    if (origin >= bound) {
      throw emptyRange(origin, bound);
    }
    long range = (long) bound - origin;
    long product = (nextLong() >>> 32) * range;
    return origin
        + (int) (((product & LOW_HALF) >= range ? product : unbiased(product, range)) >>> 32);
  }

  /** Redraws until the product is unbiased. It is rare, so it is kept out of the inlined path. */
  private long unbiased(long first, long range) {
    long product = first;
    while ((product & LOW_HALF) < (1L << 32) % range) {
      product = (nextLong() >>> 32) * range;
    }
    return product;
  }

  /** A Fisher-Yates shuffle, from the last index down. */
  static void shuffle(int[] items, RandomStream random) {
    for (int last = items.length - 1; last > 0; last--) {
      int drawn = random.nextInt(last + 1);
      int item = items[drawn];
      items[drawn] = items[last];
      items[last] = item;
    }
  }

  @Override
  public double nextDouble() {
    return (nextLong() >>> 11) * 0x1.0p-53;
  }

  @Override
  public double nextDouble(double origin, double bound) {
    if (!(origin < bound && Double.isFinite(bound - origin))) {
      throw emptyRange(origin, bound);
    }
    double drawn = origin + nextDouble() * (bound - origin);
    return drawn < bound ? drawn : Math.nextDown(bound);
  }

  @Override
  public boolean chance(double probability) {
    if (!(probability >= 0 && probability <= 1)) {
      throw new IllegalArgumentException("a probability is from 0 to 1, not " + probability);
    }
    return nextDouble() < probability;
  }

  private static IllegalArgumentException emptyRange(Number origin, Number bound) {
    return new IllegalArgumentException("cannot draw from " + origin + " up to " + bound);
  }
}
