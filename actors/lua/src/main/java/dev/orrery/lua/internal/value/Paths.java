package dev.orrery.lua.internal.value;

import org.jspecify.annotations.Nullable;

/** Words for values and their parts, as error messages give them. */
public final class Paths {
  private static final int MAX_SHOWN_BYTES = 40;

  private Paths() {}

  /** How Lua code reaches a key: {@code .name}, {@code [3]}. It is short, and on one line. */
  public static String step(Object key) {
    if (key instanceof String name
        && name.length() <= MAX_SHOWN_BYTES
        && StringLiterals.isName(name)) {
      return "." + name;
    }
    return "[" + show(key) + "]";
  }

  /** What Lua's {@code type} says of a value. */
  public static String typeOf(@Nullable Object value) {
    if (value == null) {
      return "nil";
    } else if (value instanceof Boolean) {
      return "boolean";
    } else if (value instanceof Number) {
      return "number";
    } else if (value instanceof String) {
      return "string";
    } else if (value instanceof LuaTable) {
      return "table";
    }
    return value instanceof CompiledFunction ? "function" : "userdata";
  }

  /** A number as Lua prints it, by {@code %.14g}. Every NaN is {@code nan}. */
  public static String number(double value) {
    return LuaNumbers.rounded(value, 14);
  }

  /** A value in a few words on one line. */
  static String show(@Nullable Object value) {
    if (value == null) {
      return "nil";
    } else if (value instanceof Boolean) {
      return value.toString();
    } else if (value instanceof Number number) {
      return LuaNumbers.exact(number.doubleValue());
    } else if (value instanceof String bytes) {
      String start = bytes.substring(0, Math.min(bytes.length(), MAX_SHOWN_BYTES));
      // A message must not fail, even over Java's text where bytes were due.
      String quoted =
          StringLiterals.of(
              start.chars().anyMatch(c -> c > 0xff) ? LuaStrings.toLua(start) : start);
      return start.length() < bytes.length() ? quoted + "..." : quoted;
    }
    return "a " + typeOf(value);
  }
}
