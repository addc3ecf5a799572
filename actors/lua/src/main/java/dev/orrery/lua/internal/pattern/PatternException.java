package dev.orrery.lua.internal.pattern;

/** A Lua error, with the message that the native function gives. */
final class PatternException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  PatternException(String message) {
    super(message);
  }
}
