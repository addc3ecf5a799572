package dev.orrery.internal.dimension;

import dev.orrery.Command;
import dev.orrery.internal.base.Names;
import org.jspecify.annotations.Nullable;

/** Something that a hook or a command hands to the rest of the world. */
public sealed interface Post {
  /** The most posts of each sort that a dimension may make in a tick, or that may wait. */
  int LIMIT = 1_000_000;

  /** A message, and the ordinal of the dimension that it is for. */
  record Letter(int to, Record message) implements Post {
    /** Throws unless that dimension takes the message. */
    public static Letter to(Directory.Listing to, Record message) {
      if (!to.type().onMessage().containsKey(message.getClass())) {
        throw new IllegalArgumentException(to.lackOfHookFor(message));
      }
      if (to.inboxFull()) {
        throw new IllegalStateException(
            "dimension %s is in quarantine, and %s messages wait for it; ask isQuarantined first"
                .formatted(Names.quote(to.name()), LIMIT));
      }
      return new Letter(to.ordinal(), message);
    }
  }

  /**
   * A command, the ordinal of the dimension that asks, and whether that has a hook for the outcome.
   */
  record Order(int from, Command<?> command, boolean awaited) implements Post {}

  /** An event, and the name of the dimension that emitted it, or that of the world. */
  record News(String from, Record event) implements Post {}

  /**
   * Mail that was not handled.
   *
   * @param failure why its hook failed, or null if no hook got it
   */
  record Undelivered(int number, @Nullable String failure) implements Post {}
}
