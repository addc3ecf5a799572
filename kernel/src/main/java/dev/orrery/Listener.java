package dev.orrery;

import org.slf4j.LoggerFactory;

/**
 * Hears of events, one at a time and in order, once their tick or command is complete. It may call
 * the simulation. What it throws is logged, and it goes on getting events.
 */
@FunctionalInterface
public interface Listener<T extends Record> {
  /** Gets the next event. */
  void onEvent(Event<T> event);

  /** Is told, in their place, of events that were dropped because it had fallen too far behind. */
  default void onGap(Gap gap) {
    LoggerFactory.getLogger(Listener.class).warn("a listener fell behind: {}", gap);
  }

  /** A run of dropped events, and the ticks of the first and the last. */
  record Gap(long events, long firstTick, long lastTick) {}
}
