package dev.orrery.internal.dimension;

import dev.orrery.HookException;
import dev.orrery.internal.model.TypeDef.DimensionSpec;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.shared.SharedWrites;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.teleport.TeleportBatch.RefusedTree;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One phase's work for one dimension. A task is immutable. */
public sealed interface Task {
  /** The tick under way, or outside a tick the last one finished. */
  long tick();

  /**
   * Run the create hooks if there is a founding, and then the start hooks if they are wanted.
   *
   * @param rehearsal whether the start hooks have run before, and all that they change is undone.
   *     They then get the tick, the ids and the draws that they had.
   */
  record Start(long tick, @Nullable DimensionSpec spec, boolean start, boolean rehearsal)
      implements Task {
    public Start(long tick, @Nullable DimensionSpec spec, boolean start) {
      this(tick, spec, start, false);
    }

    public static Start toRehearse(long tick) {
      return new Start(tick, null, true, true);
    }
  }

  /** Send off the intents, then run the hooks for messages, mail, jobs, timers and the tick. */
  record Tick(long tick, List<Record> messages, List<HostMessage> mail, List<JobResult> jobs)
      implements Task {}

  /** Admit or refuse travellers. The batches are in the order of their sources' ordinals. */
  record Arrive(long tick, List<TeleportBatch> batches) implements Task {}

  /** Take back refused travellers, which are in the order in which they left. */
  record Return(long tick, List<RefusedTree> refused) implements Task {}

  /** Run the stop hooks. */
  record Stop(long tick) implements Task {}

  /** Do a part of a command, as one hook whose teleports leave at once. */
  record Work(long tick, String name, CommandStep step) implements Task {
    public Type answerType() {
      return step.answerType();
    }
  }

  /**
   * A dimension's answer to a task: its output buffer. Nothing in it changes before the boundary.
   *
   * @param landed how many entities arrived, or for a return how many came back
   * @param idleUntil the first tick in which it has work of its own, or 0 if that may be the next
   * @param answer that of a command's step
   */
  record Report(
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
}
