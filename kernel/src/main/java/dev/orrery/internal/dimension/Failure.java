package dev.orrery.internal.dimension;

import dev.orrery.HookException;
import java.util.List;

/**
 * How a dimension failed.
 *
 * @param fatal whether the simulation must stop under any policy
 * @param unread the task's messages that no hook got
 */
public record Failure(HookException exception, boolean fatal, List<Record> unread) {
  private static final int MAX_CAUSES = 16;

  /** A plain loop, since a stream would allocate on a heap that may be full. */
  public static boolean isOutOfMemory(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; depth < MAX_CAUSES && cause != null; depth++) {
      if (cause instanceof OutOfMemoryError) {
        return true;
      }
      cause = cause.getCause();
    }
    return false;
  }
}
