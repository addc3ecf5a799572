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

  // Each swap ends series and starts others, so two with similar loads must not keep swapping.
  private static final double SWAP_AT_TIMES = 2;
  private static final double SWAP_FROM_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private static final Comparator<Member> BY_LOAD =
      Comparator.comparingDouble(member -> member.load);

  /** It has a group for each member with a label, and one for the others. */
  private final Meters groups;

  private final int limit;
  private Map<DimensionMetrics, Member> members = Map.of();
  private @Nullable DimensionMeters others;
  private long refreshedNanos = System.nanoTime();

  private final class Member {
    final DimensionMetrics metrics;
    DimensionMetrics.Reading last = DimensionMetrics.Reading.NONE;
    DimensionMetrics.Reading growth = DimensionMetrics.Reading.NONE;
    @Nullable DimensionMeters meters;

    /** Its busy time in nanoseconds, with exponential decay. */
    double load;

    Member(DimensionMetrics metrics) {
      this.metrics = metrics;
    }

    void update(double decay) {
      DimensionMetrics.Reading now = metrics.read();
      growth = now.since(last);
      last = now;
      load = load * decay + growth.actor().busyNanos();
    }

    void removeMeters() {
      groups.removeGroup(this);
      meters = null;
    }
  }

  DimensionSeries(Meters groups, int limit) {
    this.groups = groups;
    this.limit = limit;
  }

  void refresh(List<DimensionMetrics> dimensions) {
    long nowNanos = System.nanoTime();
    double decay = Math.pow(0.5, (nowNanos - refreshedNanos) / HALF_LIFE_NANOS);
    refreshedNanos = nowNanos;
    Map<DimensionMetrics, Member> gone = new HashMap<>(members);
    members = new LinkedHashMap<>();
    for (DimensionMetrics metrics : dimensions) {
      Member member =
          Objects.requireNonNullElseGet(gone.remove(metrics), () -> new Member(metrics));
      member.update(decay);
      members.put(metrics, member);
    }
    // First, since a new dimension may have the name of one that has gone.
    gone.values().forEach(Member::removeMeters);
    assignLabels();
    publish();
  }

  private void assignLabels() {
    Queue<Member> labelled = new PriorityQueue<>(BY_LOAD);
    Set<String> names = new HashSet<>();
    List<Member> summed = new ArrayList<>();
    for (Member member : members.values()) {
      if (member.meters == null) {
        summed.add(member);
      } else {
        labelled.add(member);
        names.add(member.metrics.name());
      }
    }
    summed.sort(BY_LOAD.reversed());
    for (Member member : summed) {
      if (labelled.size() == limit) {
        if (limit == 0
            || member.load < Math.max(SWAP_FROM_NANOS, SWAP_AT_TIMES * labelled.element().load)) {
          return;
        }
        labelled.remove().removeMeters();
      }
      if (names.add(member.metrics.name())) {
        member.meters = new DimensionMeters(groups.group(member), member.metrics.name());
        labelled.add(member);
      }
    }
  }

  private void publish() {
    boolean hasOthers = false;
    for (Member member : members.values()) {
      if (member.meters != null) {
        member.meters.add(member.growth, member.metrics.size());
        member.meters.publish();
      } else {
        others =
            others == null
                ? new DimensionMeters(groups.group(Meters.OTHERS), Meters.OTHERS)
                : others;
        others.add(member.growth, member.metrics.size());
        hasOthers = true;
      }
    }
    if (others != null && hasOthers) {
      others.publish();
    } else {
      groups.removeGroup(Meters.OTHERS);
      others = null;
    }
  }
}
