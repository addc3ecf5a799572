package dev.orrery.internal.base;

import java.util.SplittableRandom;

/** Hashes names for a hash table, which should use the top bits. No result depends on it. */
public final class NameHash {
  /** A table that has to probe further than this for a new name switches to the keyed hash. */
  public static final int LONGEST_PROBE = 128;

  private static final long SECRET = new SplittableRandom().nextLong();

  private NameHash() {}

  /**
   * The hash of a name. {@code String.hashCode} is cached, but players can choose names that
   * collide in it.
   *
   * @param careful whether to use the slower hash with a secret key instead
   */
  public static int of(String name, boolean careful) {
    return careful
        ? (int) new Hasher().add(SECRET).add(name).value()
        : name.hashCode() * 0x9e3779b9;
  }
}
