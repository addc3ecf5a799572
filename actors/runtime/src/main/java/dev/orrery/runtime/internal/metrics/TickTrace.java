package dev.orrery.runtime.internal.metrics;

import java.util.List;

/**
 * Where one tick's time went. Within it, times are in nanoseconds from its start.
 *
 * @param startNanos as from {@link System#nanoTime}
 * @param betweenNanos the clock's work since the tick before: host commands, saves and conditions
 * @param jobWaitNanos how long it was kept from starting by due jobs
 * @param networkNanos in a cluster, how much longer its phases took than their slowest nodes' work
 * @param phases one after another, with no gap
 * @param slowest the dimension that worked longest, or nothing if none did
 */
public record TickTrace(
    long tick,
    long startNanos,
    long nanos,
    long betweenNanos,
    long jobWaitNanos,
    long networkNanos,
    List<Phase> phases,
    String slowest) {
  /** The names of the phases, in their order. */
  public static final List<String> PHASES = List.of("tick", "arrive", "return", "boundary");

  /** So many of a phase's tasks are kept: the longest. */
  public static final int MAX_TASKS = 32;

  /** All that it took of its budget. */
  public long wholeNanos() {
    return betweenNanos + jobWaitNanos + nanos;
  }

  /** One phase. */
  public record Phase(String name, long from, long to, List<Work> tasks) {}

  /** One dimension's part in a phase, and the hook of its longest call. */
  public record Work(String dimension, long from, long to, String hook) {}
}
