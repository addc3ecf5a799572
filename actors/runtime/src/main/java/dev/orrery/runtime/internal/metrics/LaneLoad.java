package dev.orrery.runtime.internal.metrics;

/** What a lane of jobs has on its hands. {@code workers} is the most that it may have. */
public record LaneLoad(String lane, int queued, int running, int workers) {
  /** The sum of this load and another shard's on the same lane. */
  public LaneLoad plus(LaneLoad other) {
    return new LaneLoad(
        lane, queued + other.queued, running + other.running, workers + other.workers);
  }
}
