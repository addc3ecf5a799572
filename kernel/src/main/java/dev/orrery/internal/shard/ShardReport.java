package dev.orrery.internal.shard;

import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Task.Report;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.shared.SharedWrites;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
