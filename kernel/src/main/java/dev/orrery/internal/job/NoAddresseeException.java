package dev.orrery.internal.job;

/**
 * Is thrown by a message hook that routes by name, as a script's does, if nothing has that name. A
 * host's message then gets {@code NO_ADDRESSEE}. For any other message it is the hook's failure.
 */
public final class NoAddresseeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public NoAddresseeException(String message) {
    super(message);
  }
}
