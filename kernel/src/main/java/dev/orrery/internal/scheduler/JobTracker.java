package dev.orrery.internal.scheduler;

import dev.orrery.internal.scheduler.PendingJob.JobResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The dimensions that have launched jobs, as the boundary sees them. A dimension without any costs
 * a tick nothing here. The {@code ticking} of each method picks the ordinals that are not in
 * quarantine.
 */
public final class JobTracker {
  private final Map<Integer, DimensionJobs> byOrdinal = new ConcurrentSkipListMap<>();
  private final AtomicInteger unsettled = new AtomicInteger();
  private volatile List<PendingJob> awaited = List.of();
  private volatile Runnable wake = () -> {};

  /**
   * Whether every job that is due by a tick is settled. If not, the driver is woken once, when the
   * last of them is, and should ask again.
   */
  public boolean isReadyFor(long tick, IntPredicate ticking) {
    if (unsettled.get() > 0) {
      return false;
    }
    if (byOrdinal.isEmpty()) {
      return true;
    }
    List<PendingJob> found = new ArrayList<>(0);
    // An extra count, so that no job wakes the driver while the count is still going up.
    addAwaited();
    for (DimensionJobs jobs : byOrdinal.values()) {
      if (ticking.test(jobs.ordinal())) {
        jobs.awaitDue(tick, found);
      }
    }
    awaited = found;
    return unsettled.decrementAndGet() == 0;
  }

  /** Whether every job that is due by a tick is settled. The driver is not woken later. */
  public boolean isSettledFor(long tick, IntPredicate ticking) {
    for (DimensionJobs jobs : byOrdinal.values()) {
      if (ticking.test(jobs.ordinal()) && !jobs.isSettledFor(tick)) {
        return false;
      }
    }
    return true;
  }

  Stream<PendingJob> awaited() {
    return awaited.stream().filter(job -> !job.isSettled());
  }

  /** The outcomes for a tick, by ordinal. The tracker must be ready for that tick. */
  public Map<Integer, List<JobResult>> collect(long tick, IntPredicate ticking) {
    if (byOrdinal.isEmpty()) {
      return Map.of();
    }
    awaited = List.of();
    Map<Integer, List<JobResult>> outcomes = new LinkedHashMap<>();
    for (DimensionJobs jobs : byOrdinal.values()) {
      List<JobResult> results = ticking.test(jobs.ordinal()) ? jobs.collect(tick) : List.of();
      if (!results.isEmpty()) {
        outcomes.put(jobs.ordinal(), results);
      }
    }
    return outcomes;
  }

  /** Whether a dimension that ticks has an anonymous job pending. */
  public boolean hasAnonymous(IntPredicate ticking) {
    return byOrdinal.values().stream()
        .anyMatch(jobs -> jobs.hasAnonymous() && ticking.test(jobs.ordinal()));
  }

  void wakeWith(Runnable action) {
    wake = action;
  }

  void add(DimensionJobs jobs) {
    byOrdinal.put(jobs.ordinal(), jobs);
  }

  void remove(DimensionJobs jobs) {
    byOrdinal.remove(jobs.ordinal());
  }

  void addAwaited() {
    unsettled.incrementAndGet();
  }

  void removeAwaited() {
    if (unsettled.decrementAndGet() == 0) {
      wake.run();
    }
  }
}
