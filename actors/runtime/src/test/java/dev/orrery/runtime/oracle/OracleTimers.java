package dev.orrery.runtime.oracle;

import java.util.ArrayList;
import java.util.List;

/** The timers of one of the oracle's dimensions, in the order in which they were set: rule 20. */
final class OracleTimers {
  /** The owner is null for a timer of the dimension. */
  record Timer(long id, long due, OracleEntity owner, Note note) {}

  private final List<Timer> timers = new ArrayList<>();
  private long lastId;

  OracleTimers(int ordinal) {
    lastId = (long) ordinal << 40;
  }

  long set(long due, OracleEntity owner, Note note) {
    timers.add(new Timer(++lastId, due, owner, note));
    return lastId;
  }

  void putIn(Timer timer, OracleEntity owner) {
    timers.add(new Timer(timer.id(), timer.due(), owner, timer.note()));
  }

  boolean cancel(long id) {
    return timers.removeIf(timer -> timer.id() == id);
  }

  List<Timer> takeThoseOf(OracleEntity owner) {
    List<Timer> taken = timers.stream().filter(timer -> timer.owner() == owner).toList();
    timers.removeAll(taken);
    return taken;
  }

  /** The next to fire, or null. */
  Timer takeDue(long tick) {
    Timer first = null;
    for (Timer timer : timers) {
      if (timer.due() <= tick && (first == null || timer.due() < first.due())) {
        first = timer;
      }
    }
    timers.remove(first);
    return first;
  }
}
