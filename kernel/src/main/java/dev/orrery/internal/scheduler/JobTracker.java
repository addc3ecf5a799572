package dev.orrery.internal.scheduler;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The desks that have jobs out, as the boundary sees them. A dimension without any costs a tick
 * nothing here. The {@code ticking} of each method picks the ordinals that are not in quarantine.
 */
public final class JobTracker {
  private final Map<Integer, DimensionJobs> desks = new ConcurrentSkipListMap<>();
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
    if (desks.isEmpty()) {
      return true;
    }
    List<PendingJob> found = new ArrayList<>(0);
    // One of our own, so that no job wakes the driver while the count is still going up.
    expectOne();
    for (DimensionJobs jobs : desks.values()) {
      if (ticking.test(jobs.ordinal())) {
        jobs.awaitDue(tick, found);
      }
    }
    awaited = found;
    return unsettled.decrementAndGet() == 0;
  }

  /** The same question, with no waking. */
  public boolean isSettledFor(long tick, IntPredicate ticking) {
    for (DimensionJobs jobs : desks.values()) {
      if (ticking.test(jobs.ordinal()) && !jobs.isSettledFor(tick)) {
        return false;
      }
    }
    return true;
  }

  /** The jobs that the next tick is waiting for, by ordinal. Any thread may ask. */
  public Stream<PendingJob> awaited() {
    return awaited.stream().filter(ticket -> !ticket.isSettled());
  }

  /** The outcomes for a tick that it is ready for, by ordinal. */
  public Map<Integer, List<JobResult>> collect(long tick, IntPredicate ticking) {
    if (desks.isEmpty()) {
      return Map.of();
    }
    awaited = List.of();
    Map<Integer, List<JobResult>> outcomes = new LinkedHashMap<>();
    for (DimensionJobs jobs : desks.values()) {
      List<JobResult> results = ticking.test(jobs.ordinal()) ? jobs.collect(tick) : List.of();
      if (!results.isEmpty()) {
        outcomes.put(jobs.ordinal(), results);
      }
    }
    return outcomes;
  }

  /** Whether a dimension that ticks has an anonymous job pending. */
  public boolean hasAnonymous(IntPredicate ticking) {
    return desks.values().stream()
        .anyMatch(jobs -> jobs.hasAnonymous() && ticking.test(jobs.ordinal()));
  }

  void wakeWith(Runnable action) {
    wake = action;
  }

  void add(DimensionJobs jobs) {
    desks.put(jobs.ordinal(), jobs);
  }

  void remove(DimensionJobs jobs) {
    desks.remove(jobs.ordinal());
  }

  void expectOne() {
    unsettled.incrementAndGet();
  }

  void gotOne() {
    if (unsettled.decrementAndGet() == 0) {
      wake.run();
    }
  }
}
