package dev.orrery.runtime.internal.metrics;

import dev.orrery.runtime.Stall;
import java.util.List;

/** What the clock of a cluster knows of its nodes. Any thread may ask, unless a method says not. */
public interface ShardMonitor {
  /**
   * One node.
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

  /** What a census has found of one dimension. */
  record Figures(
      int ordinal, String name, DimensionMetrics.Reading reading, DimensionMetrics.Size size) {}

  /**
   * The last phase.
   *
   * @param tasks its longest, in nanoseconds from its start
   * @param networkNanos how much longer it took than the work of its slowest node
   */
  record Phase(List<TickTrace.Work> tasks, long networkNanos) {}

  List<Node> nodes();

  /** The name of the node that holds a dimension. */
  String nodeOf(int ordinal);

  /** How often the cluster has gone back to a save in this run. */
  long recoveries();

  List<Stall> stalls();

  List<LaneLoad> lanes();

  /** Only the clock may ask. */
  Phase lastPhase();

  /** Only the clock may ask, at a boundary. */
  List<Figures> census();
}
