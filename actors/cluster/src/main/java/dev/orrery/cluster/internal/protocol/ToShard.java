package dev.orrery.cluster.internal.protocol;

import dev.orrery.Refusal;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.transaction.CopyScope;
import dev.orrery.persistence.internal.pack.PackWriter;
import java.util.List;

/** What is asked of the dimensions that a node holds. It is done in the order of sending. */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public sealed interface ToShard extends Message
    permits Update,
        ToShard.Perform,
        ToShard.Travellers,
        ToShard.Denials,
        ToShard.AwaitJobs,
        ToShard.ForCommand,
        ToShard.Question,
        ToShard.Move,
        ToShard.Freeze,
        ToShard.WriteShare {
  /** One dimension's task. */
  record Assignment(int ordinal, Task task) {}

  /** How much the clock wants to know of a tick's teleports. */
  enum Detail {
    TOTALS,
    BATCHES,
    ENTITIES
  }

  /**
   * One phase, for all the node's dimensions.
   *
   * @param tasks in a tick, only for those that something has reached
   * @param parcelsDue how many nodes have sent it travellers, or denials, for this phase
   */
  record Perform(
      Round.Phase phase, long tick, List<Assignment> tasks, int parcelsDue, Detail detail)
      implements ToShard {}

  /** All that one node sends to another in a tick. */
  record Travellers(List<TeleportBatch> batches) implements ToShard {}

  /** One tree that is turned back. Its source still has the batch. */
  record Denial(int sourceOrdinal, int tree, int entities, Refusal refusal) {}

  /** All that one node turns back to another in a tick. */
  record Denials(List<Denial> denials) implements ToShard {}

  /** Is answered once the jobs that are due in a tick are done. */
  record AwaitJobs(long tick) implements ToShard {}

  /** A part of the command under way. Those that change anything are numbered from 0. */
  sealed interface ForCommand extends ToShard {}

  /** A task, and the number of the next part of a command that draws random numbers. */
  record Step(int ordinal, Task task, long draws) implements ForCommand {}

  /** Adds an empty dimension. */
  record Add(int ordinal, DimensionSpec spec) implements ForCommand {}

  /** Takes a dimension out. */
  record Remove(int ordinal) implements ForCommand {}

  /** Ends a quarantine. */
  record Resume(int ordinal) implements ForCommand {}

  /** Undoes the part with that number, and all after it. */
  record RollBack(int part) implements ForCommand {}

  /** Ends a dimension whose removal stands. */
  record Retire(int ordinal) implements ForCommand {}

  /** Starts no more hooks in a dimension that is half changed. */
  record GiveUp(int ordinal) implements ForCommand {}

  /** The command stands. */
  record Commit() implements ForCommand {}

  /** What is asked at a boundary, outside any command's log. */
  sealed interface Question extends ToShard {}

  /** A measure of one dimension, or for a negative ordinal of each. */
  record Gauge(Measure measure, int ordinal) implements Question {}

  /** The sum of each of some measures. */
  record Total(List<Measure> measures) implements Question {}

  /** A dimension to read, until the world next changes. */
  record Borrow(int ordinal) implements Question {}

  /** Unchanging copies of all. */
  record Copy(CopyScope scope) implements Question {}

  /** The holders of some entities. */
  record Locate(long[] ids, boolean addressable) implements Question {}

  /** The figures of each dimension, for the inspector. */
  record Census() implements Question {}

  /** Launches the pending jobs. */
  record LaunchJobs(long tick) implements Question {}

  /** Forgets the anonymous jobs that a save lacked. */
  record WriteOffJobs() implements Question {}

  /** Cancels the anonymous jobs. */
  record CancelJobs() implements Question {}

  /** Brings dimensions to a node, or takes them away. */
  sealed interface Move extends ToShard {}

  /** Makes those of a new world that have these ordinals. */
  record Found(int[] ordinals) implements Move {}

  /** Loads some from a save. */
  record Load(long save, int[] ordinals) implements Move {}

  /** Takes over frozen ones. */
  record Adopt(List<DimensionState> images) implements Move {}

  /** Hands one to another node, and is answered once that has it. */
  record Release(int ordinal, int node) implements Move {}

  /** The messages that wait for one dimension. */
  record Inbox(int ordinal, List<Record> messages) {}

  /** Freezes all for a save. */
  record Freeze(long capture, List<Inbox> inboxes) implements ToShard {}

  /**
   * Writes what was frozen. It is done beside the ticks.
   *
   * @param published the number of the last save of this term that was published
   */
  record WriteShare(
      long capture, long number, PackWriter.Turn turn, long published, RunMetadata metadata)
      implements ToShard {}
}
