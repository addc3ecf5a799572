package dev.orrery.internal.base;

import java.util.SplittableRandom;

/** How a hash table places names. It is layout alone, and the top bits are the ones to use. */
public final class NameHash {
  /** A table that has to probe further than this for a new name changes to the careful hash. */
  public static final int LONGEST_PROBE = 128;

  private static final long SECRET = new SplittableRandom().nextLong();

  private NameHash() {}

  /** The quick hash is cached by the string, but players can choose names that share one. */
  public static int of(String name, boolean careful) {
    return careful
        ? (int) new Hasher().add(SECRET).add(name).value()
        : name.hashCode() * 0x9e3779b9;
  }
}
