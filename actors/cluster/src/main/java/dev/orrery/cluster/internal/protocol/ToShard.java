package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.dimension.Peers;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.world.WorldReplica;
import dev.orrery.persistence.internal.pack.PackWriter;
import dev.orrery.persistence.internal.save.SaveShare;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is asked of the shard that a node holds. It is done in the order of sending. */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public sealed interface ToShard<R> extends Message<R> {
  /** What has changed in a node's replica. Whatever is null is as it was. */
  record Update(WorldReplica.@Nullable Diff world, @Nullable List<Member> nodes)
      implements ToShard<Void> {
    /**
     * One node of a term. Its number is its place in the list, which it keeps after it has left.
     */
    public record Member(String name, NodeId id, boolean isPresent) {}
  }

  /** How much the clock wants to know of a tick's teleports. */
  enum Detail {
    TOTALS,
    BATCHES,
    ENTITIES
  }

  /**
   * The node's part of one phase.
   *
   * @param parcelsDue how many nodes have sent it travellers, or rejections, for this phase
   */
  record Perform(ShardTask task, int parcelsDue, Detail detail) implements ToShard<NodeReport> {}

  /** All that one node sends to another in a tick. */
  record Travellers(List<TeleportBatch> batches) implements ToShard<Void> {}

  /** All that one node turns back to another in a tick. Their source still has the trees. */
  record Rejections(List<Teleports.Rejection> trees) implements ToShard<Void> {}

  /** Is answered once the jobs that are due in a tick are done. */
  record AwaitJobs(long tick) implements ToShard<Boolean> {}

  /** A request of the boundary. */
  record Ask<R>(ShardRequest<R> request) implements ToShard<R> {
    @Override
    public Type answerType() {
      return Message.answerTypeOf(request);
    }
  }

  /**
   * A part of the command under way. A node numbers its parts from 0.
   *
   * @param draws the number of the next part of a command that draws random numbers
   */
  record Change(int ordinal, ShardRequest.Change<?> change, long draws)
      implements ToShard<Changed> {}

  /** The answer to a part of a command, and whether its dimension now has jobs pending. */
  record Changed(Object answer, long draws, boolean hasJobs, NodeReport.Notes notes) {}

  /** Undoes the part with that number, and all after it. */
  record RollBack(int part) implements ToShard<Boolean> {}

  /** The command stands. */
  record Commit() implements ToShard<Void> {}

  /** Answers the metrics of each dimension. */
  record Census() implements ToShard<List<DimensionMetrics.Figures>> {}

  /** Loads some dimensions from a save. */
  record Load(long save, int[] ordinals) implements ToShard<List<DimensionEntry.Info>> {}

  /** Hands a dimension to another node, and is answered once that has it. */
  record Release(int ordinal, int node) implements ToShard<Boolean> {}

  /** Asks a node to keep room for the copy of a dimension. If it does, {@link Help} follows. */
  record Reserve(GroupId group, long bytes) implements ToShard<Boolean> {}

  /** Names the nodes that a dimension spans, from one copying of it to the end of those copies. */
  record GroupId(NodeId home, long number) {}

  /** Makes a node the helper with a rank among some members. */
  record Help(GroupId group, List<Update.Member> members, int rank) implements ToShard<Boolean> {}

  /** A message from the member of a group that has a rank. */
  record ToPeer(GroupId group, int from, Peers.Message message) implements ToShard<Void> {}

  /** The messages that wait for one dimension. */
  record Inbox(int ordinal, List<Record> messages) {}

  /** Freezes all dimensions for a save. */
  record Freeze(long capture, List<Inbox> inboxes) implements ToShard<Void> {}

  /**
   * Writes what was frozen. It is done beside the ticks.
   *
   * @param published the number of the last save of this term that was published
   */
  record WriteShare(
      long capture, long number, PackWriter.Turn turn, long published, RunMetadata metadata)
      implements ToShard<SaveShare> {}
}
