package dev.orrery.internal.dimension;

import dev.orrery.HookException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a dimension failed.
 *
 * @param fatal whether the simulation must stop under any policy
 * @param unread the task's messages that no hook got
 */
public record DimensionFailure(HookException exception, boolean fatal, List<Record> unread) {
  static final int MAX_CAUSES = 16;

  public static boolean isOutOfMemory(Throwable thrown) {
    return causeOf(thrown, OutOfMemoryError.class) != null;
  }

  /** The first of a class among an exception and its causes. It allocates nothing. */
  static <T extends Throwable> @Nullable T causeOf(Throwable thrown, Class<T> type) {
    Throwable cause = thrown;
    for (int depth = 0; depth < MAX_CAUSES && cause != null; depth++) {
      if (type.isInstance(cause)) {
        return type.cast(cause);
      }
      cause = cause.getCause();
    }
    return null;
  }
}
