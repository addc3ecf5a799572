package dev.orrery.internal.timer;

import java.util.Comparator;

/**
 * A timer that has not fired.
 *
 * @param order breaks ties between timers that are due in one tick
 * @param owner the link of the entity that it is set on, or 0 for the dimension's own
 */
public record Timer(long id, long dueTick, long order, Record value, int owner) {
  static final Comparator<Timer> FIRING_ORDER =
      Comparator.comparingLong(Timer::dueTick).thenComparingLong(Timer::order);

  /** The tick that is that many later, or the last that there is. */
  public static long after(long tick, long delayTicks) {
    return tick + Math.min(delayTicks, Long.MAX_VALUE - tick);
  }
}
