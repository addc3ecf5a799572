package dev.orrery.cluster.internal.protocol;

import dev.orrery.Outcome;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.runtime.internal.metrics.RoundTrace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node's answer to a phase.
 *
 * @param shard its shard's report, short of the departures, which are in {@code batches}
 * @param arrivalsAt the nodes that it has sent travellers to
 * @param returnsAt the nodes that it has sent rejections to
 * @param jobsReady whether the jobs for the next tick are done
 * @param isSpanned whether any dimension spans this node and others
 * @param nanos how long its dimensions took
 */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public record NodeReport(
    ShardReport shard,
    List<Batch> batches,
    int[] arrivalsAt,
    int[] returnsAt,
    boolean jobsReady,
    boolean isSpanned,
    long nanos,
    @Nullable RoundTrace trace,
    Notes notes) {
  /**
   * A departure as a value. If the ids are wanted, they are there tree by tree, with each tree's
   * end.
   */
  public record Batch(
      int sourceOrdinal, String source, String destination, int entities, long[] ids, int[] ends) {
    public static Batch of(Teleports.Departure departure, boolean withIds) {
      long[] ids = new long[withIds ? departure.entities() : 0];
      int[] ends = new int[withIds ? departure.trees() : 0];
      for (int tree = 0, end = 0; tree < ends.length; tree++) {
        long[] own = departure.ids().apply(tree);
        System.arraycopy(own, 0, ids, end, own.length);
        end += own.length;
        ends[tree] = end;
      }
      return new Batch(
          departure.sourceOrdinal(),
          departure.source(),
          departure.destination(),
          departure.entities(),
          ids,
          ends);
    }

    Teleports.Departure departure() {
      return new Teleports.Departure(
          sourceOrdinal,
          source,
          destination,
          entities,
          ends.length,
          tree -> Arrays.copyOfRange(ids, tree == 0 ? 0 : ends[tree - 1], ends[tree]));
    }
  }

  /** What hooks have left for the journal and for those who watch. */
  public record Notes(List<LimitLog.AbortedCall> aborted, List<JobEnd> jobs) {}

  /** A job that was delivered or cancelled. */
  public record JobEnd(String lane, Outcome.Status status, long latencyNanos) {}

  /** The report that one shard would have given, had it held the dimensions of all these nodes. */
  public static ShardReport merge(ShardTask.Phase phase, List<NodeReport> reports) {
    int tasks = 0;
    List<ShardReport.Result> results = new ArrayList<>(0);
    List<JobResult> jobs = new ArrayList<>(0);
    Teleports teleports = Teleports.NONE;
    for (NodeReport node : reports) {
      Teleports own = node.shard.teleports();
      tasks += node.shard.tasks();
      results.addAll(node.shard.results());
      jobs.addAll(node.shard.jobs());
      teleports =
          teleports.plus(
              new Teleports(
                  own.counts(),
                  own.refused(),
                  node.batches.stream().map(Batch::departure).toList(),
                  own.rejections()));
    }
    results.sort(Comparator.comparingInt(ShardReport.Result::ordinal));
    jobs.sort(Comparator.comparingInt(job -> Ids.ordinalOf(job.id())));
    return new ShardReport(phase, tasks, results, teleports, jobs);
  }
}
