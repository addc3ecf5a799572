package dev.orrery.lua.internal.value;

import org.jspecify.annotations.Nullable;

/**
 * The text of a value, as saves hold it and hashes see it. It must never change. Equal graphs have
 * one text, and no other text is read. Its grammar is in {@code docs/save-format.md}. Depth has no
 * limit.
 */
public final class Literal {
  /** The longest text. Strings are not shared in it, so a small graph can have a huge one. */
  static final int MAX_CHARS = 1 << 27;

  private Literal() {}

  /**
   * The text of a value.
   *
   * @param name what errors call the value
   * @throws IllegalArgumentException for a function, a table as a key, or over 2^27 characters
   */
  public static String write(@Nullable Object value, String name) {
    return write(value, Place.named(name));
  }

  static String write(@Nullable Object value, Place place) {
    return value == null ? "nil" : new LiteralWriter().write(value, place);
  }

  /**
   * The value of a text, with each table's entries in the order of the text.
   *
   * @throws IllegalArgumentException for any text that {@link #write} would not give
   */
  public static @Nullable Object read(String literal) {
    return literal.equals("nil") ? null : new LiteralReader(literal).read();
  }
}
