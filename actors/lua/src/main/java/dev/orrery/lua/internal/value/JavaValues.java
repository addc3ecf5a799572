package dev.orrery.lua.internal.value;

import dev.orrery.internal.base.Ids;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns Java's values into Lua's, and back.
 *
 * <ul>
 *   <li>Numbers are numbers, if they fit. Only a {@code float} is rounded.
 *   <li>Text, {@code byte[]}, enums, UUIDs and ids are strings.
 *   <li>Lists and arrays are tables with the keys 1, 2 and so on. They have no gaps, so no nulls.
 *   <li>Maps are tables, with strings, numbers or booleans as keys. They come in one order,
 *       whatever order they had.
 *   <li>Records are tables by component name. One that implements a sealed interface has its simple
 *       name under {@code type}.
 *   <li>A region is {@code {box = {minX = 0, ...}, type = "byte", cells = {...}}}.
 * </ul>
 */
public final class JavaValues {
  private static final Pattern ID = Pattern.compile("(0|[1-9][0-9]{0,7}):(0|[1-9][0-9]{0,12})");
  private static final long ID_NUMBERS = Ids.of(1, 0);

  private JavaValues() {}

  /**
   * The Lua value of a Java one. Equal values give equal graphs, so only a {@code LuaValue} brings
   * sharing or cycles. It may be 10,000 deep, and its copy may take about 256 MiB.
   *
   * @param name what errors call the value
   * @throws IllegalArgumentException with the path to a part that Lua cannot hold
   */
  public static @Nullable Object toLua(@Nullable Object java, String name) {
    if (java == null) {
      return null;
    }
    ValuePath path = ValuePath.named(name);
    Object scalar = Scalars.toLua(java, path);
    return scalar != null ? scalar : new JavaToLua().convert(java, path);
  }

  /**
   * A Lua value as that type, at any depth. A shared table becomes one object for each type. Nil is
   * null, but an empty {@code ValueList}, {@code LuaValue.NIL}, and an error for a primitive.
   * Anything is null as {@code Void}. Only a {@code LuaValue} can hold a cycle, or a metatable's
   * name.
   *
   * @param name what errors call the value
   * @throws IllegalArgumentException with the path to a part that does not fit its type
   */
  public static @Nullable Object toJava(@Nullable Object lua, Type type, String name) {
    return new LuaToJava().convert(lua, TargetType.of(type, Map.of()), ValuePath.named(name));
  }

  /** The value of an id such as {@code 0:17}. Any other text is an IllegalArgumentException. */
  public static long parseId(String text) {
    Matcher parts = ID.matcher(text);
    if (parts.matches()) {
      int ordinal = Integer.parseInt(parts.group(1));
      long number = Long.parseLong(parts.group(2));
      if (ordinal <= Ids.ORDINALS && number < ID_NUMBERS) {
        return Ids.of(ordinal, number);
      }
    }
    throw new IllegalArgumentException(Paths.show(text) + " is not an id such as \"0:17\"");
  }
}
