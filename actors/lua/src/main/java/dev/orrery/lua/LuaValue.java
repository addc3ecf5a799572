package dev.orrery.lua;

import dev.orrery.lua.internal.value.JavaToLua;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaToJava;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Any Lua data: nil, a boolean, a number, a string, or a table with its sharing, cycles and
 * registered metatables. It is a value, so a field, a message or a save can hold it, and equal data
 * gives equal values.
 *
 * <p>Make one with {@link #of}. A conversion that fails throws {@link IllegalArgumentException},
 * with the path to the part at fault.
 *
 * @param literal the data as text, such as {@code {1,2,name="a"}}. Each value has just one
 *     spelling.
 */
public record LuaValue(String literal) {
  /** Lua's nil. */
  public static final LuaValue NIL = new LuaValue("nil");

  private static final String NAME = "value";

  /**
   * Throws {@link IllegalArgumentException} unless the text is a literal, spelt exactly as {@link
   * #literal} would spell it.
   */
  public LuaValue {
    try {
      Literal.check(Objects.requireNonNull(literal, "literal"));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(e.getMessage() + "; make a value with LuaValue.of", e);
    }
  }

  /**
   * Converts a Java value: null, a boolean, a number, text, an array, a list, a map, a record, an
   * enum constant, a UUID, an id or a region.
   */
  public static LuaValue of(@Nullable Object java) {
    return Literal.valueOf(JavaToLua.convert(java, NAME), NAME);
  }

  /**
   * Converts this value to any type that {@link #of} takes. A record's components are found by
   * name, and other keys are ignored. Where the result would be null it throws {@link
   * IllegalArgumentException}, so check {@link #isNil} first.
   */
  @SuppressWarnings("unchecked") // Class.cast refuses the box of a primitive type.
  public <T> T as(Class<T> type) {
    Object java = LuaToJava.convert(Literal.read(literal), type, NAME);
    if (java == null) {
      throw new IllegalArgumentException(NAME + " is nil, and must be a " + type.getSimpleName());
    }
    return (T) java;
  }

  /**
   * Converts a table to an unmodifiable map, whose order depends only on its keys. Numbers are
   * {@code Double}. A nested table is a list if it has just the keys 1, 2 and so on, and a map if
   * it has others or none.
   */
  @SuppressWarnings("unchecked")
  public Map<Object, Object> asMap() {
    return as(Map.class);
  }

  /**
   * Converts an empty table, or one with just the keys 1, 2 and so on, to an unmodifiable list. The
   * elements are converted as by {@link #asMap}.
   */
  @SuppressWarnings("unchecked")
  public List<Object> asList() {
    return as(List.class);
  }

  /** Whether this value is Lua's nil. */
  public boolean isNil() {
    return equals(NIL);
  }

  /** This value's {@link #literal}. */
  @Override
  public String toString() {
    return literal;
  }
}
