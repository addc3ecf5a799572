package dev.orrery.internal.base;

/** A 64-bit hash of a sequence, the same on every JVM. It is not proof against an attacker. */
public final class Hasher {
  /** The increment of SplitMix64: 2^64 divided by the golden ratio. */
  public static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private long state = GOLDEN_GAMMA;

  /** The finalizer of SplitMix64: a bijection in which each bit affects all. */
  public static long mix(long bits) {
    long z = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }

  /** A hasher that continues from the {@link #value} of another. */
  public static Hasher after(long value) {
    Hasher hasher = new Hasher();
    hasher.state = value;
    return hasher;
  }

  public Hasher add(long value) {
    state = mix(state ^ value) + GOLDEN_GAMMA;
    return this;
  }

  public Hasher add(boolean value) {
    return add(value ? 1 : 0);
  }

  public Hasher add(String text) {
    add(text.length());
    for (int start = 0; start < text.length(); start += 4) {
      long word = 0;
      for (int i = start; i < Math.min(start + 4, text.length()); i++) {
        word = word << Character.SIZE | text.charAt(i);
      }
      add(word);
    }
    return this;
  }

  /** Adds a double. All NaNs hash alike, since processors differ in the NaNs that they make. */
  public Hasher addReal(double value) {
    return add(Double.doubleToLongBits(value));
  }

  public long value() {
    return state;
  }
}
