package dev.orrery;

import org.jspecify.annotations.Nullable;

/** A command or message did not succeed. The simulation is none the worse for it. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** For Orrery's own modules. */
  public CommandException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
