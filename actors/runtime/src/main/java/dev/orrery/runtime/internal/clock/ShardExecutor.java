package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import dev.orrery.runtime.internal.metrics.RoundTrace;
import org.jspecify.annotations.Nullable;

/**
 * Gets a phase performed, for the one actor that owns it. In a single JVM that is {@link
 * DimensionActors}. A cluster's sends the phase to its nodes, each of which has one of those.
 */
public interface ShardExecutor {
  /** What an executor has sent to its owner's mailbox, to be handed back to it. */
  non-sealed interface Reply extends TickClock.Command {}

  /** Starts a phase. At least one reply follows, so the owner hears other mail between phases. */
  void start(ShardTask task);

  /**
   * Takes a reply, and gives the report if that was the last. It throws what has gone wrong outside
   * any hook.
   */
  @Nullable ShardReport take(Reply reply);

  /** Where the time of the phase went. Ask once, after the report, and only while it is watched. */
  RoundTrace trace();
}
