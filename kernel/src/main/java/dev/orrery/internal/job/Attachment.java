package dev.orrery.internal.job;

import dev.orrery.Dimension;

/**
 * A live object of one dimension, such as a script's state. It is in no snapshot, and no command
 * undoes it.
 */
public interface Attachment {
  /** Whether it has something to write to the world before the task ends. */
  boolean isUnsettled();

  /**
   * Runs as one more hook at the end of a task, if it is unsettled. It runs after a failed hook
   * too, unless that was fatal, and in a command it runs under the undo log.
   */
  void settle(Dimension dimension);

  /**
   * Is called once: when the dimension's removal commits, its addition is undone, or the world
   * ends. That may be on any thread, and while a hook is stuck in it.
   */
  void close();
}
