package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.scheduler.JobScheduler.JobRules;
import dev.orrery.internal.shared.SharedTracker.SharedChanges;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has changed in a node's replica. Whatever is null is as it was.
 *
 * @param unlisted the names of dimensions that are gone
 */
public record Update(
    @Nullable SharedChanges shared,
    List<Placed> listed,
    List<String> unlisted,
    @Nullable Mode mode,
    @Nullable List<Member> nodes)
    implements ToShard<Void> {
  /** A dimension, and the number of the node that holds it. */
  public record Placed(Directory.Listing listing, int node) {}

  /** One node of a term. Its number is its place in the list, which it keeps after it has left. */
  public record Member(String name, NodeId id, boolean isPresent) {}

  /**
   * How hooks are to run.
   *
   * @param restarts grows whenever the count of script calls starts afresh
   * @param aborted the calls that a replay must cut short
   * @param replayed the rules of a replay that is under way
   */
  public record Mode(
      long restarts,
      List<LimitLog.AbortedCall> aborted,
      @Nullable JobRules replayed,
      boolean isWatched) {}
}
