package dev.orrery.lua.internal.value;

import org.jspecify.annotations.Nullable;

/**
 * The text of a value, as saves hold it and hashes see it. It must never change. Equal graphs have
 * one text, and no other text is read.
 *
 * <pre>{@code
 * literal = "nil" | value
 * value   = key | "nan" | table | "@" n      the n-th table that was opened, from 1
 * key     = "true" | "false" | number | string
 * table   = ["<" string ">"] "{" [entry {"," entry}] "}"      the string names the metatable
 * entry   = value | name "=" value | "[" key "]=" value
 * }</pre>
 *
 * <ul>
 *   <li>There is no white space outside strings: {@code {1,2,[0.5]=true,me=@1,["x y"]="z"}}.
 *   <li>The values of the keys 1, 2 and so on come first and bare, up to the first gap. Then come
 *       false, true, the other numbers upwards, and the strings by their bytes. A key that is a Lua
 *       5.1 name is written as one. The key -0 is 0.
 *   <li>A number is the first of C's {@code %.15g}, {@code %.16g} and {@code %.17g} that reads back
 *       exactly, or {@code inf} or {@code -inf}.
 *   <li>A string is in double quotes, with {@code \" \\ \n \r \t}. Printable ASCII stands for
 *       itself, and so does UTF-8 from U+00A0 up, but for U+2028 to 202E, 2066 to 2069, FEFF and
 *       FFFD to FFFF. Any other byte is a backslash and three decimal digits.
 * </ul>
 *
 * <p>Depth has no limit.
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
