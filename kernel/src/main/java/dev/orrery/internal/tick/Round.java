package dev.orrery.internal.tick;

import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import java.util.List;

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

  public Round(Phase phase, int capacity) {
    this.phase = phase;
    ordinals = new int[capacity];
    tasks = new Task[capacity];
    reports = new Report[capacity];
  }

  /** A round that others have performed, with the reports that matter and no tasks. */
  public static Round complete(Phase phase, int[] ordinals, List<Report> reports) {
    Round round = new Round(phase, ordinals.length);
    for (int ordinal : ordinals) {
      round.ordinals[round.size] = ordinal;
      round.record(round.size, reports.get(round.size));
      round.size++;
    }
    return round;
  }

  /** Adds a task, for a higher ordinal than any so far. */
  public void add(int ordinal, Task task) {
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

  public Report report(int position) {
    return reports[position];
  }
}
