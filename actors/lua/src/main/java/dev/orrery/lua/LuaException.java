package dev.orrery.lua;

import org.jspecify.annotations.Nullable;

/**
 * Thrown when Lua code cannot be loaded, fails, or reaches a limit. The message has the file and
 * the line.
 */
public final class LuaException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  private final boolean timedOut;

  /** Creates an exception. {@code timedOut} is what {@link #isTimeout} will return. */
  public LuaException(String message, boolean timedOut, @Nullable Throwable cause) {
    super(message, cause);
    this.timedOut = timedOut;
  }

  /** Whether the Lua code reached its limit of time or of instructions. */
  public boolean isTimeout() {
    return timedOut;
  }
}
