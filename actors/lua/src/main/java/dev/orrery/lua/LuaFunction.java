package dev.orrery.lua;

import org.jspecify.annotations.Nullable;

/**
 * A Java function that Lua may call. Several workers may call it at once. For one result, its
 * answer must depend on its arguments alone. No limit can stop it but by an interrupt.
 */
@FunctionalInterface
public interface LuaFunction {
  /**
   * Gives anything that {@link LuaValue#of} takes. What it throws is a Lua error at the caller's
   * line.
   */
  @Nullable Object call(Arguments arguments) throws Exception;

  /** Copies of what Lua passed, counted from 0. */
  interface Arguments {
    /** How many there are, with any nils at the end. */
    int count();

    /** Whether one is nil, or missing. */
    boolean isNil(int index);

    /** One of them, as by {@link LuaValue#as}. */
    <T> T get(int index, Class<T> type);
  }
}
