package dev.orrery.internal.dimension;

/** A hook that is running now, for the watchdog. */
public record Activity(String dimension, long tick, String hook, Thread thread) {}
