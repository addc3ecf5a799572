package dev.orrery.lua.internal.luanti;

import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.value.LuaNumbers;

/**
 * The generator PCG32 (XSH RR), and the host functions of {@code pcgrandom.lua}. Lua holds its
 * state and its increment as two halves each, since a double has too few bits for one.
 */
final class PcgRandom {
  private static final long MULTIPLIER = 6364136223846793005L;
  private static final long DEFAULT_SEQUENCE = 0xda3e39cb94b95bdbL;
  private static final long OUTPUTS = 1L << 32;
  private static final int TRIALS_PER_CHARGE = 4096;

  private final long increment;
  private long state;

  private PcgRandom(long state, long increment) {
    this.state = state;
    this.increment = increment;
  }

  /** Takes a seed and a sequence or nil, and gives the state and the increment. */
  static void seed(HostCall call) {
    long sequence = call.isNil(2) ? DEFAULT_SEQUENCE : bitsOf(call, 2, "the sequence");
    long increment = 2 * sequence + 1;
    pushHalves(call, (increment + bitsOf(call, 1, "the seed")) * MULTIPLIER + increment);
    pushHalves(call, increment);
  }

  /**
   * Takes the state, the increment, the bounds and a number of trials. It gives the new state, and
   * the rounded mean of that many draws.
   */
  static void draw(HostCall call) {
    PcgRandom random = new PcgRandom(halves(call, 1), halves(call, 3) | 1);
    int min = call.isNil(5) ? Integer.MIN_VALUE : truncated(call, 5, "min");
    int max = call.isNil(6) ? Integer.MAX_VALUE : truncated(call, 6, "max");
    int trials = truncated(call, 7, "the number of trials");
    if (max < min) {
      throw new IllegalArgumentException("there is no number from %s to %s".formatted(min, max));
    } else if (trials < 1) {
      throw new IllegalArgumentException("the number of trials must be at least 1");
    }
    long sum = 0;
    for (int left = trials; left > 0; left--) {
      if (left % TRIALS_PER_CHARGE == 0) {
        call.charge(TRIALS_PER_CHARGE);
      }
      sum += min + random.below((long) max - min + 1);
    }
    pushHalves(call, random.state);
    long mean = Long.signum(sum) * ((Math.abs(sum) + trials / 2) / trials);
    call.pushNumber((double) mean);
  }

  /** The 64 bits of a seed, signed or unsigned, without its fraction. */
  static long bitsOf(HostCall call, int index, String what) {
    double number = call.number(index, what);
    if (!(number >= -0x1p63 && number <= 0x1p64)) {
      throw new IllegalArgumentException(
          what + " must fit in 64 bits, and is " + LuaNumbers.exact(number));
    }
    return (long) (number < 0x1p63 ? number : number - 0x1p64);
  }

  /** Skips the lowest outputs, which would make some results likelier than others. */
  private long below(long bound) {
    long output = bound == 1 ? 0 : next();
    while (output < OUTPUTS % bound) {
      output = next();
    }
    return output % bound;
  }

  private long next() {
    int output = Integer.rotateRight((int) ((state ^ (state >>> 18)) >>> 27), (int) (state >>> 59));
    state = state * MULTIPLIER + increment;
    return Integer.toUnsignedLong(output);
  }

  private static int truncated(HostCall call, int index, String what) {
    double number = call.number(index, what);
    if (!(number >= Integer.MIN_VALUE && number <= Integer.MAX_VALUE)) {
      throw new IllegalArgumentException(
          what + " must be from -2147483648 to 2147483647, not " + LuaNumbers.exact(number));
    }
    return (int) number;
  }

  private static long halves(HostCall call, int first) {
    String what = "the state of a PcgRandom";
    return (call.whole(first, what) << 32) | call.whole(first + 1, what);
  }

  private static void pushHalves(HostCall call, long bits) {
    call.pushNumber((double) (bits >>> 32));
    call.pushNumber((double) (bits & (OUTPUTS - 1)));
  }
}
