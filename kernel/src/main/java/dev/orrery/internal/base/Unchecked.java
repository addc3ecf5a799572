package dev.orrery.internal.base;

/** Hands on what a user's code threw, which in another language may be a checked exception. */
public final class Unchecked {
  private Unchecked() {}

  /** Throws any exception unwrapped. The return type is only for the caller to throw. */
  @SuppressWarnings("unchecked") // The cast is erased, which is the point.
  public static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
