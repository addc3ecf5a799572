package dev.orrery;

import java.util.Objects;
import org.slf4j.LoggerFactory;

/**
 * Receives events, one at a time and in order, once their tick or command is complete. With a
 * journal, an event also waits until it is durable. A listener may call the simulation. What it
 * throws is logged, and it goes on getting events.
 */
@FunctionalInterface
public interface Listener<T extends Record> {
  /** Gets the next event. */
  void onEvent(Event<T> event);

  /**
   * Whether this listener gets events before they are durable, as a display may want to. A crash
   * may then undo an event that it has had. {@link Stepper#listen} asks once.
   */
  default boolean hearsEarly() {
    return false;
  }

  /** Wraps a listener so that it gets events {@linkplain #hearsEarly before they are durable}. */
  static <T extends Record> Listener<T> early(Listener<T> listener) {
    Objects.requireNonNull(listener, "listener");
    return new Listener<>() {
      @Override
      public void onEvent(Event<T> event) {
        listener.onEvent(event);
      }

      @Override
      public void onGap(Gap gap) {
        listener.onGap(gap);
      }

      @Override
      public boolean hearsEarly() {
        return true;
      }
    };
  }

  /** Called in place of events that were dropped because this listener fell too far behind. */
  default void onGap(Gap gap) {
    LoggerFactory.getLogger(Listener.class).warn("a listener fell behind: {}", gap);
  }

  /** How many events in a row were dropped, and the ticks of the first and the last. */
  record Gap(long events, long firstTick, long lastTick) {}
}
