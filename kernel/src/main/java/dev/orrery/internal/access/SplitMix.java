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
    int last = items.length - 1;
    while (last > 0) {
      swap(items, last, random.nextInt(last + 1));
      last = random instanceof SplitMix own ? own.shuffleFrom(items, last - 1) : last - 1;
    }
  }

  /**
   * Goes on with a shuffle, with the state in a register, until a draw may be biased. It returns
   * the index at which it stopped.
   */
  private int shuffleFrom(int[] items, int first) {
    long now = state[0];
    int last = first;
    for (; last > 0; last--) {
      long product = (Hasher.mix(now + Hasher.GOLDEN_GAMMA) >>> 32) * (last + 1);
      if ((product & LOW_HALF) <= last) {
        break;
      }
      now += Hasher.GOLDEN_GAMMA;
      swap(items, last, (int) (product >>> 32));
    }
    state[0] = now;
    return last;
  }

  private static void swap(int[] items, int one, int other) {
    int item = items[one];
    items[one] = items[other];
    items[other] = item;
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
