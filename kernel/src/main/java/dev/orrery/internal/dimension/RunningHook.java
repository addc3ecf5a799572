package dev.orrery.internal.dimension;

/** A hook that is running now, for the watchdog. */
public record RunningHook(String dimension, long tick, String hook, Thread thread) {
  /** This hook, as seen on a thread that runs a part of it. */
  public RunningHook on(Thread helper) {
    return new RunningHook(dimension, tick, hook, helper);
  }
}
