package dev.orrery;

import org.jspecify.annotations.Nullable;

/**
 * The result of a command or job that did not succeed was asked for. See {@link Outcome#reason}.
 */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** For Orrery's own modules. */
  public CommandException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
