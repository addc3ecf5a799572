package dev.orrery.lua.internal.sandbox;

import java.time.Duration;

/**
 * What one call into Lua may use.
 *
 * @param section the path of these settings, for error messages
 * @param instructions {@code Long.MAX_VALUE} for no limit
 * @param dataBytes the size of the values in one copy out of Lua
 */
public record LuaLimits(
    String section,
    Duration timeout,
    long instructions,
    long memoryBytes,
    long dataBytes,
    int dataDepth) {
  /** No limits, for Orrery's own Lua code, whose work is bounded by the size of the state. */
  static final LuaLimits NONE =
      new LuaLimits(
          "",
          Duration.ofDays(1),
          Long.MAX_VALUE,
          Long.MAX_VALUE,
          Long.MAX_VALUE,
          Integer.MAX_VALUE);
}
