package dev.orrery;

import org.jspecify.annotations.Nullable;

/**
 * The result of a command, job or message that did not succeed was asked for. See {@link
 * Outcome#reason}.
 */
public final class OutcomeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** One for an outcome with that reason. */
  public OutcomeException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
