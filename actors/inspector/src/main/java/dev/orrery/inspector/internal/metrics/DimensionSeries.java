package dev.orrery.inspector.internal.metrics;

import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives a limited number of dimensions series of their own, and sums the rest. A dimension that
 * grows busy takes the place of the idlest. Only one thread at a time may call it.
 */
final class DimensionSeries {
  private static final double HALF_LIFE_NANOS = TimeUnit.SECONDS.toNanos(30);

  // Each swap ends series and starts others, so near equals must not take turns.
  private static final double SWAP_AT_TIMES = 2;
  private static final double SWAP_FROM_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private static final Comparator<Member> BY_HEAT =
      Comparator.comparingDouble(member -> member.heat);

  private final Meters meters;
  private final int limit;
  private Map<DimensionMetrics, Member> members = Map.of();
  private @Nullable DimensionRow others;
  private long refreshedNanos = System.nanoTime();

  private static final class Member {
    final DimensionMetrics tally;
    DimensionMetrics.Reading last = DimensionMetrics.Reading.NONE;
    DimensionMetrics.Reading growth = DimensionMetrics.Reading.NONE;
    @Nullable DimensionRow row;

    /** Its busy time, in which the past counts for less and less. */
    double heat;

    Member(DimensionMetrics tally) {
      this.tally = tally;
    }

    void look(double cooling) {
      DimensionMetrics.Reading now = tally.read();
      growth = now.since(last);
      last = now;
      heat = heat * cooling + growth.actor().busyNanos();
    }

    void unseat() {
      if (row != null) {
        row.remove();
        row = null;
      }
    }
  }

  DimensionSeries(Meters meters, int limit) {
    this.meters = meters;
    this.limit = limit;
  }

  void refresh(List<DimensionMetrics> tallies) {
    long nowNanos = System.nanoTime();
    double cooling = Math.pow(0.5, (nowNanos - refreshedNanos) / HALF_LIFE_NANOS);
    refreshedNanos = nowNanos;
    Map<DimensionMetrics, Member> left = new HashMap<>(members);
    members = new LinkedHashMap<>();
    for (DimensionMetrics tally : tallies) {
      Member member = Objects.requireNonNullElseGet(left.remove(tally), () -> new Member(tally));
      member.look(cooling);
      members.put(tally, member);
    }
    // First, since a new dimension may have the name of one that has gone.
    left.values().forEach(Member::unseat);
    entry();
    publish();
  }

  private void entry() {
    Queue<Member> seated = new PriorityQueue<>(BY_HEAT);
    Set<String> names = new HashSet<>();
    List<Member> standing = new ArrayList<>();
    for (Member member : members.values()) {
      if (member.row == null) {
        standing.add(member);
      } else {
        seated.add(member);
        names.add(member.tally.name());
      }
    }
    standing.sort(BY_HEAT.reversed());
    for (Member member : standing) {
      if (seated.size() == limit) {
        if (limit == 0
            || member.heat < Math.max(SWAP_FROM_NANOS, SWAP_AT_TIMES * seated.element().heat)) {
          return;
        }
        seated.remove().unseat();
      }
      if (names.add(member.tally.name())) {
        member.row = new DimensionRow(meters.apart(), member.tally.name());
        seated.add(member);
      }
    }
  }

  private void publish() {
    boolean hasOthers = false;
    for (Member member : members.values()) {
      if (member.row != null) {
        member.row.add(member.growth, member.tally.size());
        member.row.publish();
      } else {
        others = others == null ? new DimensionRow(meters.apart(), Meters.OTHERS) : others;
        others.add(member.growth, member.tally.size());
        hasOthers = true;
      }
    }
    if (others != null && hasOthers) {
      others.publish();
    } else if (others != null) {
      others.remove();
      others = null;
    }
  }
}
