package dev.orrery.internal.tick;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The dimensions that get a task in the next tick. Those with nothing to do are left out, and then
 * cost a tick nothing.
 *
 * <p>A needless task changes nothing, so this is no part of a world's state. A dimension is on it
 * from the start, and after anything has reached it, until it reports that it is idle.
 */
final class ActiveSet {
  private static final Comparator<DimensionEntry> BY_ORDINAL =
      Comparator.comparingInt(entry -> entry.ordinal);

  private final List<DimensionEntry> listed = new ArrayList<>();
  private final NavigableSet<DimensionEntry> alarms =
      new TreeSet<>(
          Comparator.<DimensionEntry>comparingLong(entry -> entry.idleUntil)
              .thenComparing(BY_ORDINAL));
  private boolean hasChanged;

  /** Gives a dimension a task in the next tick. */
  void rouse(DimensionEntry entry) {
    if (entry.idleUntil != 0 || !entry.listed) {
      rest(entry, 0);
    }
    if (!entry.listed) {
      listed.add(entry);
      entry.listed = true;
    }
  }

  /** Gives it none before that tick, unless it is roused. */
  void rest(DimensionEntry entry, long untilTick) {
    hasChanged = true;
    alarms.remove(entry);
    entry.idleUntil = untilTick;
    if (untilTick != 0 && untilTick != Long.MAX_VALUE) {
      alarms.add(entry);
    }
  }

  /** Those with a task in a tick, by ordinal. The caller must not keep the list. */
  List<DimensionEntry> dueIn(long tick) {
    while (!alarms.isEmpty() && alarms.first().idleUntil <= tick) {
      rouse(alarms.first());
    }
    if (hasChanged) {
      hasChanged = false;
      listed.forEach(entry -> entry.listed = entry.idleUntil == 0);
      listed.removeIf(entry -> !entry.listed);
      listed.sort(BY_ORDINAL);
    }
    return listed;
  }

  /** Gives nobody a task, until they are roused. */
  void clear() {
    listed.forEach(entry -> rest(entry, Long.MAX_VALUE));
  }
}
