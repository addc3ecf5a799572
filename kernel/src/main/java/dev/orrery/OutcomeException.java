package dev.orrery;

import org.jspecify.annotations.Nullable;

/**
 * The result of a command, job or message that did not succeed was asked for. See {@link
 * Outcome#reason}.
 */
public final class OutcomeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Outcome.Status status;

  /** One for an outcome with that status and reason. */
  public OutcomeException(Outcome.Status status, String reason, @Nullable Throwable cause) {
    super(reason, cause);
    this.status = status;
  }

  /** How it ended. After {@code NOT_DURABLE} the command has taken effect, so do not repeat it. */
  public Outcome.Status status() {
    return status;
  }
}
