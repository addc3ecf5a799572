package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.shard.Teleports;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every node keeps of a run, for whichever of them leads next.
 *
 * @param firstTick the tick that the run started from
 * @param origin the save that it started from
 * @param saves those of its own that may be the newest in the folder
 */
public record RunMetadata(
    long firstTick, @Nullable SaveSummary origin, long recoveries, List<SavePoint> saves) {
  /** The same run, further on. */
  public RunMetadata with(long recoveries, List<SavePoint> saves) {
    return new RunMetadata(firstTick, origin, recoveries, saves);
  }

  /**
   * A save.
   *
   * @param traffic the run's teleports up to it
   * @param unstarted the ordinals that had had no start hooks
   * @param isFinal whether the stop hooks had run
   */
  public record SavePoint(
      long number, long term, Teleports.Counts traffic, List<Integer> unstarted, boolean isFinal) {}
}
