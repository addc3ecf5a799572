package dev.orrery.internal.codec;

import org.jspecify.annotations.Nullable;

/** A save is whole, but holds something that the model has no place for. */
public final class MismatchException extends RuntimeException {
  private static final long serialVersionUID = 1;

  MismatchException(String problem) {
    super(problem);
  }

  MismatchException(String problem, @Nullable Throwable cause) {
    super(problem, cause);
  }
}
