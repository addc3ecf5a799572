package dev.orrery.internal.base;

/** An id is the ordinal of the dimension that made it, above a number that counts from 1. */
public final class Ids {
  private static final int NUMBER_BITS = 40;
  public static final long MAX_NUMBER = (1L << NUMBER_BITS) - 1;

  /** How many ordinals a world has for dimensions. The one after them is the world's own. */
  public static final int ORDINALS = (1 << (Long.SIZE - NUMBER_BITS)) - 1;

  private Ids() {}

  /** The id with that number in that dimension's range. It is never 0. */
  public static long of(int ordinal, long number) {
    if (number > MAX_NUMBER) {
      throw new IllegalStateException("this dimension has used all its " + MAX_NUMBER + " ids");
    }
    return (long) ordinal << NUMBER_BITS | number;
  }

  public static int ordinalOf(long id) {
    return (int) (id >>> NUMBER_BITS);
  }

  public static String format(long id) {
    return (id >>> NUMBER_BITS) + ":" + (id & MAX_NUMBER);
  }
}
