package dev.orrery;

import java.util.List;
import java.util.function.Consumer;

/**
 * One dimension, as its own hooks see it. Only one of its hooks runs at a time, so they need no
 * locks.
 *
 * <p>This object, and every handle, list, map and random stream that comes from it, lasts for the
 * hook that it was given to, on that hook's thread. Any other use throws {@link
 * IllegalStateException}, which names the owner.
 */
public interface Dimension extends DimensionView {
  /** Makes an entity, as the last of its kind, with each field at its initial value. */
  Entity spawn(Kind kind);

  /**
   * Hands the entities that match to {@code body} as arrays, some thousands at a time, in the order
   * of {@link #all}. This is the fastest way through many entities.
   *
   * <p>Structural changes wait for the end of the loop, and are then made in the order asked:
   * removals, teleports and changes of kind. An entity spawned in the loop can be used at once, and
   * joins loops and counts at the end.
   */
  void forEachSlice(Query query, Consumer<Slice> body);

  /** This dimension's stream of that name. Draws from one stream never shift another. */
  RandomStream random(String name);

  /**
   * Sends a message, which the {@link DimensionBuilder#onMessage} hook of a dimension gets as the
   * next tick starts. A dimension may send to itself.
   *
   * @throws IllegalArgumentException if there is no such dimension, or it has no hook for the class
   * @throws IllegalStateException after 1,000,000 messages in one tick, or if that many are waiting
   *     for a destination in quarantine
   */
  void send(String dimension, Record message);

  /**
   * Asks for a command to run at the end of this tick. Its outcome goes to this dimension's {@link
   * DimensionBuilder#onOutcome} hook as the next tick starts. With no such hook a failure is
   * logged.
   *
   * @throws IllegalArgumentException if the command is not one of the model's
   * @throws IllegalStateException after 1,000,000 commands in one tick
   */
  void submit(Command<?> command);

  /**
   * Tells the host's {@linkplain Listener listeners} of something, once this tick is complete.
   *
   * @throws IllegalArgumentException if the class is not in {@link Model.Builder#events}
   * @throws IllegalStateException after 1,000,000 events in one tick
   */
  void emit(Record event);

  /**
   * Sets a timer, which goes to this dimension's {@link DimensionBuilder#onTimer} hook for the
   * value's class.
   *
   * @param delayTicks at least 1, which means the next tick
   */
  TimerId setTimer(long delayTicks, Record value);

  /**
   * Cancels a timer of this dimension, or of an entity in it.
   *
   * @return false if the timer has fired, was cancelled, or is not in this dimension
   */
  boolean cancelTimer(TimerId timer);

  /** The names of all dimensions, this one included, in the order of their ordinals. */
  List<String> dimensionNames();

  /** Whether the named dimension was in quarantine when the last tick ended. */
  boolean isQuarantined(String dimension);
}
