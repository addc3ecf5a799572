package dev.orrery.internal.shard;

import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import java.util.List;

/**
 * The tasks of one phase in one shard, which may run at once and in any order. Reports are kept by
 * the position of their task, which follows the ordinals, so the order in which they come is never
 * seen.
 */
public final class Round {
  public final ShardTask order;
  private final int[] ordinals;
  private final DimensionRunner[] dimensions;
  private final Task[] tasks;
  private final Report[] reports;
  private int size;
  private int reported;

  /** The outcomes of jobs that its tasks carry. */
  List<JobResult> jobs = List.of();

  Round(ShardTask order, int capacity) {
    this.order = order;
    ordinals = new int[capacity];
    dimensions = new DimensionRunner[capacity];
    tasks = new Task[capacity];
    reports = new Report[capacity];
  }

  /** Adds a task, for a higher ordinal than any so far. */
  void add(int ordinal, DimensionRunner dimension, Task task) {
    ordinals[size] = ordinal;
    dimensions[size] = dimension;
    tasks[size++] = task;
  }

  public int size() {
    return size;
  }

  public int ordinal(int position) {
    return ordinals[position];
  }

  /** The dimension that is to perform the task at a position. */
  public DimensionRunner dimension(int position) {
    return dimensions[position];
  }

  public Task task(int position) {
    return tasks[position];
  }

  public Report report(int position) {
    return reports[position];
  }

  public void record(int position, Report report) {
    reports[position] = report;
    reported++;
  }

  public boolean isComplete() {
    return reported == size;
  }
}
