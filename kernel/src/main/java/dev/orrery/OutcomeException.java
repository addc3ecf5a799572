package dev.orrery;

import org.jspecify.annotations.Nullable;

/** Thrown on asking for the result of a command, job or message that did not succeed. */
public final class OutcomeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Outcome.Status status;

  /** Creates the exception for an outcome with that status and reason. */
  public OutcomeException(Outcome.Status status, String reason, @Nullable Throwable cause) {
    super(reason, cause);
    this.status = status;
  }

  /** The outcome's status. After {@code NOT_DURABLE} the command took effect: do not repeat it. */
  public Outcome.Status status() {
    return status;
  }
}
