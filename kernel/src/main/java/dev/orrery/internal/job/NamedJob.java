package dev.orrery.internal.job;

/**
 * A named job whose outcome has not been delivered.
 *
 * @param dueTick the tick in which it is delivered, or {@link #WHEN_READY}
 */
public record NamedJob(long id, long dueTick, Record value) {
  /** No job can be due in tick 0. */
  public static final long WHEN_READY = 0;
}
