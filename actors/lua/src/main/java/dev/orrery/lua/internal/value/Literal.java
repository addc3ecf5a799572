package dev.orrery.lua.internal.value;

import dev.orrery.lua.LuaValue;
import org.jspecify.annotations.Nullable;

/**
 * The text of a value, as saves hold it and hashes see it. It must never change. Equal graphs have
 * one text, and no other text is read. Its grammar is in {@code docs/save-format.md}. Depth has no
 * limit.
 */
public final class Literal {
  /** The longest text. Strings are not shared in it, so a small graph can have a huge one. */
  private static final int MAX_CHARS = 1 << 27;

  /** A record has no constructor but its public one, so that must be told in this way. */
  private static final ThreadLocal<String> TRUSTED = ThreadLocal.withInitial(() -> "nil");

  private Literal() {}

  /**
   * The text of a value.
   *
   * @param name what errors call the value
   * @throws IllegalArgumentException for a function, a table as a key, or over 2^27 characters
   */
  public static String write(@Nullable Object value, String name) {
    return write(value, ValuePath.named(name));
  }

  /** A value in the form that the world holds. It throws as {@link #write} does. */
  public static LuaValue valueOf(@Nullable Object value, String name) {
    return wrapUnchecked(write(value, name));
  }

  /** Wraps a text that {@link #write} has just given, without the cost of reading it. */
  static LuaValue wrapUnchecked(String written) {
    TRUSTED.set(written);
    try {
      return new LuaValue(written);
    } finally {
      TRUSTED.set("nil");
    }
  }

  /** Throws as {@link #read} does. */
  public static void check(String literal) {
    if (!literal.equals(TRUSTED.get())) {
      read(literal);
    }
  }

  static String write(@Nullable Object value, ValuePath path) {
    return value == null ? "nil" : new LiteralWriter().write(value, path);
  }

  /**
   * The value of a text, with each table's entries in the order of the text.
   *
   * @throws IllegalArgumentException for any text that {@link #write} would not give
   */
  public static @Nullable Object read(String literal) {
    if (literal.length() > MAX_CHARS) {
      throw new IllegalArgumentException("a literal has at most " + MAX_CHARS + " characters");
    }
    return literal.equals("nil") ? null : new LiteralReader(literal).read();
  }

  /** Parses the literal of a {@link LuaValue}. */
  public static @Nullable Object read(LuaValue value) {
    return read(value.literal());
  }

  /** Throws if that many characters, written up to that path, are too many for a literal. */
  static void checkLength(long chars, ValuePath path) {
    if (chars > MAX_CHARS) {
      throw path.error("takes the stored form over " + MAX_CHARS + " characters");
    }
  }
}
