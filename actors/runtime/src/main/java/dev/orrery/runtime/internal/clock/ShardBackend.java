package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.probe.Probe.RunningHook;
import dev.orrery.internal.shard.Shards;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.job.ActorWorkerPool;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.javadsl.ActorContext;

/**
 * What the runtime needs of a world's shards, beyond the kernel's requests: a way to have phases
 * performed, and to see how they are doing. Any thread may ask, unless a method says otherwise.
 */
public interface ShardBackend {
  /** Makes the backend of a world that is about to start. */
  interface Factory {
    ShardBackend create(Shards shards, ActorWorkerPool jobs, SimulationMetrics metrics);
  }

  /**
   * A machine that holds a shard.
   *
   * @param workNanos its time in the phases of ticks since this clock took over
   */
  record Node(
      String name,
      String address,
      boolean hasClock,
      boolean isReachable,
      int dimensions,
      long workNanos,
      long bytesSent,
      long bytesReceived) {}

  /** The clock's executor. {@code clock} posts to its mailbox. */
  ShardExecutor executor(ActorContext<?> context, Consumer<ShardExecutor.Reply> clock);

  /** The load on each lane of jobs. */
  List<LaneLoad> lanes();

  /** Brings the dimensions' metrics up to date. Only the clock may, at a boundary. */
  void takeCensus();

  /** Whether a snapshot shares the dimensions' pages, and so costs no copy. */
  boolean sharesPages();

  /** The hooks that the clock's own watchdog is to watch. */
  default Stream<RunningHook> runningHooks() {
    return Stream.empty();
  }

  /** The failures of the dimensions in quarantine, which a phase that never ends cannot report. */
  default Stream<String> unreportedFailures() {
    return Stream.empty();
  }

  /** What shards that have a watchdog of their own have reported. */
  default List<Stall> reportedStalls() {
    return List.of();
  }

  /** The machines that hold shards, which are none if all is in this JVM. */
  default List<Node> nodes() {
    return List.of();
  }

  /** The name of the one among the {@link #nodes} that holds a dimension, or no text. */
  default String nodeOf(int ordinal) {
    return "";
  }

  /** How often the run has gone on without a shard that it lost. */
  default long recoveries() {
    return 0;
  }
}
