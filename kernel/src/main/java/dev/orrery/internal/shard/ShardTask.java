package dev.orrery.internal.shard;

import dev.orrery.internal.dimension.Task;
import java.util.List;

/**
 * One phase, for all dimensions of a shard.
 *
 * @param tick the tick under way, or outside a tick the last one finished
 * @param tasks for the start and the stop, those of all dimensions, by ordinal. In a tick, only
 *     those that carry messages: the shard knows which others have work. A shard also has the
 *     travellers, so arrivals and returns need none.
 */
public record ShardTask(Phase phase, long tick, List<Assignment> tasks) {
  /** What the dimensions do. */
  public enum Phase {
    START,
    TICK,
    ARRIVE,
    RETURN,
    STOP;

    /** Whether it is a phase of a tick, and not the start or the stop. */
    public boolean isInTick() {
      return this != START && this != STOP;
    }
  }

  /** One dimension's task. */
  public record Assignment(int ordinal, Task task) {}
}
