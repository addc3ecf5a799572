package dev.orrery.lua.internal.sandbox;

/** Thrown by a Java function to end the call into Lua. No script can catch it. */
public final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Halt() {
    super(null, null, false, false);
  }
}
