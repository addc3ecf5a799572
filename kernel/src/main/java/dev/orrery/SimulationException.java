package dev.orrery;

import org.jspecify.annotations.Nullable;

/** A simulation could not go on, or could not close. */
public class SimulationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception, with a message for people and any cause. */
  public SimulationException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
