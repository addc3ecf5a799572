package dev.orrery;

/**
 * Takes the events of an {@linkplain Model.Builder#outbox outbox}, one at a time and in order. It
 * runs outside the tick, and may call the simulation.
 *
 * @param <T> a class or an interface of all the outbox's events
 */
@FunctionalInterface
public interface OutboxConsumer<T> {
  /**
   * Acts on one event. Returning acknowledges it. Throwing has the same event come again after a
   * pause, and no later event comes before it.
   *
   * <p>After a crash an event may come again although this had returned. To act on each event
   * exactly once, store the key in the same transaction as the effect, and skip a key that is
   * stored.
   *
   * @param key the text of a UUID, which is the same whenever this event comes, and which no other
   *     event of any world has
   */
  void accept(String key, T event) throws Exception;
}
