package dev.orrery.internal.base;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Packs and prints the ids of entities, timers and jobs. The top 24 bits are the ordinal of the
 * dimension that made the id, and the other 40 count from 1.
 */
public final class Ids {
  private static final int NUMBER_BITS = 40;
  public static final long MAX_NUMBER = (1L << NUMBER_BITS) - 1;

  /** How many ordinals a world has for dimensions. The one after them is the world's own. */
  public static final int ORDINALS = (1 << (Long.SIZE - NUMBER_BITS)) - 1;

  private static final Pattern FORMAT = Pattern.compile("(\\d{1,8}):(\\d{1,13})");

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

  public static long parse(String text) {
    Matcher parts = FORMAT.matcher(text);
    if (!parts.matches()
        || Integer.parseInt(parts.group(1)) > ORDINALS
        || Long.parseLong(parts.group(2)) > MAX_NUMBER) {
      throw new IllegalArgumentException("an id is written like 0:17, not " + Names.quote(text));
    }
    return of(Integer.parseInt(parts.group(1)), Long.parseLong(parts.group(2)));
  }
}
