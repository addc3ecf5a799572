package dev.orrery;

import dev.orrery.internal.base.Ids;

/**
 * Names one timer, for {@link Dimension#cancelTimer}. It is a value, so a field can hold it, and it
 * stays the same when the timer travels with an entity.
 *
 * @param value unique among the timers of its world
 */
public record TimerId(long value) {
  @Override
  public String toString() {
    return "timer " + Ids.format(value);
  }
}
