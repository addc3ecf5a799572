package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.scheduler.JobRules;
import dev.orrery.internal.scheduler.LimitLog;
import dev.orrery.persistence.internal.encode.SharedCell;
import java.util.List;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * What has changed in all that a node mirrors. Whatever is null is as it was.
 *
 * @param unlisted the names of dimensions that are gone
 */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public record Update(
    @Nullable SharedChanges shared,
    List<Placed> listed,
    List<String> unlisted,
    @Nullable Mode mode,
    @Nullable List<Member> nodes)
    implements ToShard {
  /** A dimension, and the number of the node that holds it. */
  public record Placed(Directory.Listing listing, int node) {}

  /** One node of a term. Its number is its place in the list, which it keeps after it has left. */
  public record Member(String name, ActorRef door, boolean isPresent) {}

  /**
   * How hooks are to run.
   *
   * @param restarts grows whenever the count of script calls starts afresh
   * @param trips the calls that a replay must cut short
   * @param replayed the rules of a replay that is under way
   */
  public record Mode(
      long restarts,
      List<LimitLog.AbortedCall> trips,
      @Nullable JobRules replayed,
      boolean isWatched) {}

  /**
   * Changes to shared state.
   *
   * @param objectives all that there are, if that has changed
   */
  public record SharedChanges(
      List<SharedCell> values,
      List<BuiltIn.Store> stored,
      @Nullable List<String> objectives,
      List<Numbers> scores,
      @Nullable Numbers teams,
      List<Membership> members) {}

  /**
   * Changes to a table of numbers by name.
   *
   * @param isWhole whether the table has no other keys
   */
  public record Numbers(
      String table, boolean isWhole, List<String> keys, long[] numbers, List<String> removed) {}

  /** A holder's team, or with null that it has none. */
  public record Membership(String holder, @Nullable String team) {}
}
