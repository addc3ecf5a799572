package dev.orrery.internal.shard;

import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.dimension.Task.Report;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.shared.SharedWrites;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One phase, for all dimensions of a shard.
 *
 * @param tick the tick under way, or outside a tick the last one finished
 * @param tasks for the start and the stop, those of all dimensions, by ordinal. In a tick, only
 *     those that carry messages: the shard knows which others have work. A shard also has the
 *     travellers, so arrivals and returns need none.
 */
public record ShardTask(Phase phase, long tick, List<Assignment> tasks) {
  /** What the dimensions do. */
  public enum Phase {
    START,
    TICK,
    ARRIVE,
    RETURN,
    STOP;

    /** Whether it is a phase of a tick, and not the start or the stop. */
    public boolean isInTick() {
      return this != START && this != STOP;
    }
  }

  /** One dimension's task. */
  public record Assignment(int ordinal, Task task) {}

  /**
   * A shard's answer to a {@link ShardTask}.
   *
   * @param tasks how many dimensions had a task
   * @param results of the dimensions that have something for the boundary, by ordinal
   * @param jobs the outcomes of jobs that the shard has handed to its dimensions, by ordinal
   */
  public record ShardReport(
      ShardTask.Phase phase,
      int tasks,
      List<Result> results,
      Teleports teleports,
      List<JobResult> jobs) {
    /** What the boundary must take from one dimension's {@link Report}. */
    public record Result(
        int ordinal,
        List<Output> outputs,
        @Nullable SharedWrites writes,
        Report.@Nullable Failure failure) {}
  }
}
