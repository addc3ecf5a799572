package dev.orrery.internal.dimension;

import dev.orrery.HookException;
import dev.orrery.internal.shared.SharedWrites;
import dev.orrery.internal.teleport.RefusedTree;
import dev.orrery.internal.teleport.TeleportBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dimension's answer to a task: its outbox. Nothing in it changes before the boundary.
 *
 * @param landed how many entities arrived, or for a return how many came back
 * @param idleUntil the first tick in which it has work of its own, or 0 if that may be the next
 * @param answer that of a command's step
 */
public record Report(
    List<TeleportBatch> departures,
    List<RefusedTree> refusals,
    int landed,
    List<Output> outputs,
    @Nullable SharedWrites writes,
    @Nullable Failure failure,
    long idleUntil,
    @Nullable Object answer) {
  /** This report with another answer. */
  public Report withAnswer(@Nullable Object other) {
    return new Report(departures, refusals, landed, outputs, writes, failure, idleUntil, other);
  }

  /** Whether the boundary has nothing to take from it. Travellers are not counted. */
  public boolean isQuiet() {
    return outputs.isEmpty() && writes == null && failure == null;
  }

  /**
   * How a dimension failed.
   *
   * @param fatal whether the simulation must stop under any policy
   * @param unread the task's messages that no hook got
   */
  public record Failure(HookException exception, boolean fatal, List<Record> unread) {}
}
