package dev.orrery.internal.tick;

import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;

/**
 * One phase: tasks that may run at once and in any order. Reports are kept by the position of their
 * task, which follows the ordinals, so the order in which they come in is never seen.
 */
public final class Round {
  /** What a round is for. */
  public enum Phase {
    START,
    TICK,
    ARRIVE,
    RETURN,
    STOP
  }

  private final Phase phase;
  private final int[] ordinals;
  private final Task[] tasks;
  private final Report[] reports;
  private int size;
  private int reported;

  Round(Phase phase, int capacity) {
    this.phase = phase;
    ordinals = new int[capacity];
    tasks = new Task[capacity];
    reports = new Report[capacity];
  }

  void add(int ordinal, Task task) {
    ordinals[size] = ordinal;
    tasks[size++] = task;
  }

  public Phase phase() {
    return phase;
  }

  public int size() {
    return size;
  }

  /** The dimension that is to perform the task at a position. */
  public int ordinal(int position) {
    return ordinals[position];
  }

  public Task task(int position) {
    return tasks[position];
  }

  public void record(int position, Report report) {
    reports[position] = report;
    reported++;
  }

  public boolean isComplete() {
    return reported == size;
  }

  /** Whether it is a phase of a tick, and not the start or the stop. */
  public boolean isInTick() {
    return phase != Phase.START && phase != Phase.STOP;
  }

  public boolean isStop() {
    return phase == Phase.STOP;
  }

  public boolean isStart() {
    return phase == Phase.START;
  }

  Report report(int position) {
    return reports[position];
  }
}
