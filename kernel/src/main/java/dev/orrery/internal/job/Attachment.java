package dev.orrery.internal.job;

import dev.orrery.Dimension;
import org.jspecify.annotations.Nullable;

/**
 * A live object of one dimension, such as a script's state. Snapshots hold its {@link #state}, and
 * no undo log puts that back.
 */
public interface Attachment {
  /** Whether the attachment has something to write to the world before the task ends. */
  boolean isUnsettled();

  /**
   * Runs as one more hook at the end of a task, if it is unsettled. It runs after a failed hook
   * too, unless that was fatal, and in a command it runs under the undo log.
   */
  void settle(Dimension dimension);

  /**
   * What a save or a fork must hold of the attachment, or null for nothing. It is asked at a
   * boundary, and also after {@link #close}.
   */
  default @Nullable AttachmentState state() {
    return null;
  }

  /**
   * Is called once, when the world ends. That may be on any thread, and while a hook is stuck in
   * it.
   */
  void close();

  /**
   * Is called in place of {@link #close} when the dimension's removal commits, or its addition is
   * undone. Nobody will ask for its state.
   */
  default void discard() {
    close();
  }
}
