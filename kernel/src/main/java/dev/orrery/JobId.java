package dev.orrery;

import dev.orrery.internal.base.Ids;

/**
 * Names one job, for {@link Dimension#cancelJob}. It is a value, so a field can hold it.
 *
 * @param value unique among the jobs of its world
 */
public record JobId(long value) {
  @Override
  public String toString() {
    return "job " + Ids.format(value);
  }
}
