package dev.orrery.lua;

import org.jspecify.annotations.Nullable;

/** Lua code could not be loaded, failed, or ran into a limit. The message has its file and line. */
public final class LuaException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  private final boolean timedOut;

  /** One whose {@link #isTimeout} is as given. */
  public LuaException(String message, boolean timedOut, @Nullable Throwable cause) {
    super(message, cause);
    this.timedOut = timedOut;
  }

  /** Whether it ran into its limit of time or of instructions. */
  public boolean isTimeout() {
    return timedOut;
  }
}
