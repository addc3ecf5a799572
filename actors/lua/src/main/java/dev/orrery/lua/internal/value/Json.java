package dev.orrery.lua.internal.value;

import org.jspecify.annotations.Nullable;

/** JSON by the rules of Luanti's {@code core.parse_json} and {@code core.write_json}. */
public final class Json {
  private Json() {}

  /**
   * The value of a JSON text. Comments and trailing commas are allowed, and the last of two equal
   * keys wins. Bytes in strings stay as they are, and escapes become UTF-8.
   *
   * @param nullValue what stands for JSON's null. If it is null too, an array has a gap there.
   * @param maxDepth how many arrays and objects may be open at once
   * @param maxBytes the most that its tables may take in Lua, which can be 25 times their text
   * @throws IllegalArgumentException with the line and the column of a mistake
   */
  public static @Nullable Object parse(
      String bytes, @Nullable Object nullValue, int maxDepth, long maxBytes) {
    return new LuaJsonReader(nullValue, maxDepth, maxBytes).read(bytes);
  }

  /**
   * The JSON text of a value, as a Lua string. A table with whole keys from 1 up is an array, with
   * null in its gaps. One with string keys is an object, in the order of their bytes. An empty one
   * is null. A shared table is written each time, and metatables play no part.
   *
   * @param styled whether each entry has a line of its own, indented by tabs
   * @param maxBytes the longest text, of which no more than 2^30 count
   * @throws IllegalArgumentException with the path to any other table, a cycle, a function, NaN or
   *     an infinity
   */
  public static String write(@Nullable Object value, boolean styled, long maxBytes) {
    return value == null ? "null" : new LuaJsonWriter(styled, maxBytes).write(value);
  }
}
