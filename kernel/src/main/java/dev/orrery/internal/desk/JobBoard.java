package dev.orrery.internal.desk;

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
public final class JobBoard {
  private final Map<Integer, JobDesk> desks = new ConcurrentSkipListMap<>();
  private final AtomicInteger unsettled = new AtomicInteger();
  private volatile List<LiveTicket> awaited = List.of();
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
    List<LiveTicket> found = new ArrayList<>(0);
    // One of our own, so that no job wakes the driver while the count is still going up.
    expectOne();
    for (JobDesk desk : desks.values()) {
      if (ticking.test(desk.ordinal())) {
        desk.awaitDue(tick, found);
      }
    }
    awaited = found;
    return unsettled.decrementAndGet() == 0;
  }

  /** The same question, with no waking. */
  public boolean isSettledFor(long tick, IntPredicate ticking) {
    for (JobDesk desk : desks.values()) {
      if (ticking.test(desk.ordinal()) && !desk.isSettledFor(tick)) {
        return false;
      }
    }
    return true;
  }

  /** The jobs that the next tick is waiting for, by ordinal. Any thread may ask. */
  public Stream<LiveTicket> awaited() {
    return awaited.stream().filter(ticket -> !ticket.isSettled());
  }

  /** The outcomes for a tick that it is ready for, by ordinal. */
  public Map<Integer, List<JobResult>> collect(long tick, IntPredicate ticking) {
    if (desks.isEmpty()) {
      return Map.of();
    }
    awaited = List.of();
    Map<Integer, List<JobResult>> outcomes = new LinkedHashMap<>();
    for (JobDesk desk : desks.values()) {
      List<JobResult> results = ticking.test(desk.ordinal()) ? desk.collect(tick) : List.of();
      if (!results.isEmpty()) {
        outcomes.put(desk.ordinal(), results);
      }
    }
    return outcomes;
  }

  /** Whether a dimension that ticks has an anonymous job pending. */
  public boolean hasAnonymous(IntPredicate ticking) {
    return desks.values().stream()
        .anyMatch(desk -> desk.hasAnonymous() && ticking.test(desk.ordinal()));
  }

  void wakeWith(Runnable action) {
    wake = action;
  }

  void add(JobDesk desk) {
    desks.put(desk.ordinal(), desk);
  }

  void remove(JobDesk desk) {
    desks.remove(desk.ordinal());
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
