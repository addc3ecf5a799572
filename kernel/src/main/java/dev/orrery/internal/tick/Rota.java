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
final class Rota {
  private static final Comparator<Seat> BY_ORDINAL = Comparator.comparingInt(seat -> seat.ordinal);

  private final List<Seat> listed = new ArrayList<>();
  private final NavigableSet<Seat> alarms =
      new TreeSet<>(
          Comparator.<Seat>comparingLong(seat -> seat.idleUntil).thenComparing(BY_ORDINAL));
  private boolean hasChanged;

  /** Gives a dimension a task in the next tick. */
  void rouse(Seat seat) {
    if (seat.idleUntil != 0 || !seat.listed) {
      rest(seat, 0);
    }
    if (!seat.listed) {
      listed.add(seat);
      seat.listed = true;
    }
  }

  /** Gives it none before that tick, unless it is roused. */
  void rest(Seat seat, long untilTick) {
    hasChanged = true;
    alarms.remove(seat);
    seat.idleUntil = untilTick;
    if (untilTick != 0 && untilTick != Long.MAX_VALUE) {
      alarms.add(seat);
    }
  }

  /** Those with a task in a tick, by ordinal. The caller must not keep the list. */
  List<Seat> dueIn(long tick) {
    while (!alarms.isEmpty() && alarms.first().idleUntil <= tick) {
      rouse(alarms.first());
    }
    if (hasChanged) {
      hasChanged = false;
      listed.forEach(seat -> seat.listed = seat.idleUntil == 0);
      listed.removeIf(seat -> !seat.listed);
      listed.sort(BY_ORDINAL);
    }
    return listed;
  }

  /** Gives nobody a task, until they are roused. */
  void clear() {
    listed.forEach(seat -> rest(seat, Long.MAX_VALUE));
  }
}
