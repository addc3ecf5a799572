package dev.orrery.internal.dimension;

import dev.orrery.internal.teleport.Batch;
import dev.orrery.internal.teleport.Refused;
import java.util.List;

/** One phase's work for one dimension. A task is immutable. */
public sealed interface Task {
  /** The tick under way, or outside a tick the last one finished. */
  long tick();

  Directory directory();

  /** Run the start hooks, and in a new world the create hooks before them. */
  record Start(long tick, Directory directory, boolean create) implements Task {}

  /** Send off the intents, then run the hooks for messages, for timers and for the tick. */
  record Tick(long tick, Directory directory, List<Record> messages) implements Task {}

  /** Admit or refuse travellers. The batches are in the order of their sources' ordinals. */
  record Arrive(long tick, Directory directory, List<Batch> batches) implements Task {}

  /** Take back refused travellers, which are in the order in which they left. */
  record Return(long tick, Directory directory, List<Refused> refused) implements Task {}

  /** Run the stop hooks. */
  record Stop(long tick, Directory directory) implements Task {}
}
