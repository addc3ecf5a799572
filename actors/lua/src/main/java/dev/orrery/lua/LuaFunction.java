package dev.orrery.lua;

import org.jspecify.annotations.Nullable;

/**
 * A Java function that Lua may call. Several workers may call it at once. For runs to be
 * repeatable, its result must depend on its arguments alone. A timeout can only interrupt it, and
 * no other limit applies to it.
 */
@FunctionalInterface
public interface LuaFunction {
  /**
   * Computes the result, which may be anything that {@link LuaValue#of} takes. An exception becomes
   * a Lua error at the caller's line.
   */
  @Nullable Object call(Arguments arguments) throws Exception;

  /** Copies of the arguments that Lua passed, counted from 0. */
  interface Arguments {
    /** The number of arguments, including any nils at the end. */
    int count();

    /** Whether the argument at that index is nil or missing. */
    boolean isNil(int index);

    /** The argument at that index, converted to that type as by {@link LuaValue#as}. */
    <T> T get(int index, Class<T> type);
  }
}
