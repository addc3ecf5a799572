package dev.orrery.internal.dimension;

/** A hook that is running now, for the watchdog. */
public record Activity(String dimension, long tick, String hook, Thread thread) {
  /** The same hook on a thread that runs a part of it. */
  public Activity on(Thread helper) {
    return new Activity(dimension, tick, hook, helper);
  }
}
