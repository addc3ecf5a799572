package dev.orrery.internal.dimension;

import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.teleport.RefusedTree;
import dev.orrery.internal.teleport.TeleportBatch;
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
  record Work(long tick, String name, CommandStep step) implements Task {}
}
