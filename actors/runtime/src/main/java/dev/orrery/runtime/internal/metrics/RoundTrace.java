package dev.orrery.runtime.internal.metrics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Where the time of one phase went.
 *
 * @param startNanos when the dimensions began, as from {@link System#nanoTime}
 * @param longest the longest tasks, in nanoseconds from that start
 * @param slowest the ordinal of the dimension that has worked longest in the tick so far
 * @param slowestNanos how long that was, or -1 if no task was timed
 * @param transportNanos how much longer the phase took than the work of its slowest shard
 */
public record RoundTrace(
    long startNanos,
    List<TickTrace.Work> longest,
    int slowest,
    long slowestNanos,
    long transportNanos) {
  public static final RoundTrace NONE = new RoundTrace(0, List.of(), 0, -1, 0);

  private static final Comparator<DimensionMetrics> BY_LAST_TASK =
      Comparator.comparingLong(DimensionMetrics::lastTaskNanos);

  /** Adds the task that each dimension has just done to its figures, and sums the round up. */
  public static RoundTrace of(long tick, long startNanos, List<DimensionMetrics> dimensions) {
    long nowNanos = System.nanoTime();
    int slowest = 0;
    long slowestNanos = -1;
    Queue<DimensionMetrics> longest = new PriorityQueue<>(BY_LAST_TASK);
    for (DimensionMetrics dimension : dimensions) {
      // Watching may have stopped for a moment, and then this task was not timed.
      if (dimension.actor.beganNanos - startNanos >= 0) {
        long nanos = dimension.addTask(tick, nowNanos);
        if (nanos > slowestNanos) {
          slowestNanos = nanos;
          slowest = dimension.ordinal;
        }
        keepIfLong(longest, dimension);
      }
    }
    List<TickTrace.Work> tasks = new ArrayList<>(longest.size());
    for (DimensionMetrics dimension : longest) {
      tasks.add(
          new TickTrace.Work(
              dimension.name(),
              dimension.actor.beganNanos - startNanos,
              dimension.actor.endedNanos - startNanos,
              dimension.hooks.longestHook()));
    }
    return new RoundTrace(startNanos, tasks, slowest, slowestNanos, 0);
  }

  private static void keepIfLong(Queue<DimensionMetrics> longest, DimensionMetrics dimension) {
    if (longest.size() < TickTrace.MAX_TASKS) {
      longest.add(dimension);
    } else if (BY_LAST_TASK.compare(dimension, longest.element()) > 0) {
      longest.remove();
      longest.add(dimension);
    }
  }
}
