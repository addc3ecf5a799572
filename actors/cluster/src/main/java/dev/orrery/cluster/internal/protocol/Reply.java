package dev.orrery.cluster.internal.protocol;

import dev.orrery.Outcome;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.scheduler.JobResult;
import dev.orrery.internal.scheduler.LimitLog;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.persistence.internal.save.SaveShare;
import dev.orrery.runtime.internal.metrics.ShardMonitor;
import dev.orrery.runtime.internal.metrics.TickTrace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a call. */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public sealed interface Reply extends Message {
  Reply DONE = new Count(0);

  /** The call has failed. */
  record Failed(Throwable cause) implements Reply {}

  /** A number. */
  record Count(long count) implements Reply {}

  /** The sums that were asked for. */
  record Sums(long[] sums) implements Reply {}

  /** Words. */
  record Text(String text) implements Reply {}

  /**
   * A node's answer to a greeting.
   *
   * @param term the last that it has been in
   * @param hasRun whether it has been in this run before
   * @param misfit why it may not take part, if that is why it does not
   */
  record HelloReply(String name, boolean takesPart, long term, boolean hasRun, String misfit)
      implements Reply {}

  /**
   * What a node knows of the run.
   *
   * @param sender tells its host's input from any other
   * @param oldestRequest no request before this one is unanswered
   * @param members the names of the nodes of its last term
   * @param held the ordinals of its dimensions, if it has a bequest
   */
  record NodeState(
      long sender,
      long oldestRequest,
      @Nullable RunMetadata metadata,
      @Nullable RunStatus status,
      List<String> members,
      ToNode.@Nullable Handover handover,
      int[] held)
      implements Reply {}

  /** A host's requests, oldest first. */
  record Unanswered(List<ToClock.Request> requests) implements Reply {}

  /** What one dimension has to tell the boundary. */
  record Said(int ordinal, Report report) {}

  /**
   * A node's ack of a phase.
   *
   * @param reports of those with something to say, by ordinal, with no travellers
   * @param jobs the outcomes that it has delivered, if there is a journal
   * @param jobsReady whether those for the next tick are there
   * @param nanos how long its dimensions took
   */
  record Performed(
      List<Said> reports,
      Trips trips,
      List<JobResult> jobs,
      boolean jobsReady,
      long nanos,
      Notes notes)
      implements Reply {}

  /**
   * A node's teleports in a phase.
   *
   * @param arrivalsAt the nodes that it has sent travellers to
   * @param returnsAt the nodes that it has sent denials to
   */
  record Trips(
      int[] arrivalsAt,
      int[] returnsAt,
      long departed,
      long landed,
      List<Party> parties,
      List<ToShard.Denial> denials) {}

  /** One batch. If they are wanted, the ids are there tree by tree, with the size of each tree. */
  record Party(
      int sourceOrdinal,
      String source,
      String destination,
      int entities,
      long[] ids,
      int[] trees) {}

  /** What hooks have left for the journal and for those who watch. */
  record Notes(
      List<LimitLog.AbortedCall> cutShort, List<TickTrace.Work> longest, List<JobEnd> jobs) {}

  /** A job that was delivered or cancelled. */
  record JobEnd(String lane, Outcome.Status status, long latencyNanos) {}

  /** The answer to a part of a command. */
  record Stepped(Report report, long draws, boolean hasJobs, Notes notes) implements Reply {}

  /** The number of each of some dimensions. */
  record Gauged(int[] ordinals, long[] numbers) implements Reply {}

  /** The ordinal of the holder of each entity that was asked for. */
  record Located(int[] holders) implements Reply {}

  /** Dimensions. */
  record Images(List<DimensionState> images) implements Reply {}

  /** Events of jobs, by the ordinal of the dimension that had them. */
  record JobEvents(int[] ordinals, List<Output.Emitted> events) implements Reply {}

  /** The seats of the dimensions that it has loaded. */
  record Loaded(List<DimensionEntry.Info> entries) implements Reply {}

  /** The figures of its dimensions. */
  record Counted(List<ShardMonitor.Figures> figures) implements Reply {}

  /** Its share of a save. */
  record Written(SaveShare share) implements Reply {}
}
