package dev.orrery.internal.job;

import dev.orrery.Dimension;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.SavedAs;
import dev.orrery.internal.value.ValueHash;
import java.util.List;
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
  default @Nullable State state() {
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

  /**
   * What one {@link Attachment} held when its dimension was frozen. It is saved, and is in no hash.
   *
   * @param name tells the attachments of one dimension apart
   * @param leftOut the names of what it could not keep, which make the snapshot inexact
   */
  @SavedAs("AttachmentState")
  record State(String name, Bytes data, ValueList<String> leftOut) {
    /** A state whose data is a copy of these bytes. */
    public static State of(String name, byte[] data, List<String> leftOut) {
      return new State(name, new Bytes(data), ValueList.copyOf(leftOut));
    }

    /** A hash of some states' data, in any order. It is 0 for no states. */
    public static long hashOf(List<State> states) {
      return states.stream()
          .mapToLong(
              state -> {
                Hasher hasher = new Hasher();
                new ValueHash(hasher).add(state.data);
                return hasher.value();
              })
          .sum();
    }

    public static long countLeftOut(List<State> states) {
      return states.stream().mapToLong(state -> state.leftOut.size()).sum();
    }
  }
}
