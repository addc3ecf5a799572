package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The timers of one of the oracle's dimensions, in the order in which they were set: rule 20. */
final class OracleTimers {
  /** The owner is null for a timer of the dimension. */
  record Timer(long id, long due, OracleEntity owner, Note note) {}

  private final Map<Long, Timer> timers = new LinkedHashMap<>();

  /** All that each owner ever had here. Without it a crowd would take a pass for each member. */
  private final Map<OracleEntity, List<Timer>> byOwner = new HashMap<>();

  private long lastId;

  OracleTimers(int ordinal) {
    lastId = (long) ordinal << 40;
  }

  long set(long due, OracleEntity owner, Note note) {
    add(new Timer(++lastId, due, owner, note));
    return lastId;
  }

  void putIn(Timer timer, OracleEntity owner, long delay) {
    add(new Timer(timer.id(), timer.due() + delay, owner, timer.note()));
  }

  boolean cancel(long id) {
    return timers.remove(id) != null;
  }

  List<Timer> takeThoseOf(OracleEntity owner) {
    List<Timer> taken = new ArrayList<>(byOwner.getOrDefault(owner, List.of()));
    byOwner.remove(owner);
    taken.removeIf(timer -> !timers.containsKey(timer.id()));
    taken.forEach(timer -> cancel(timer.id()));
    return taken;
  }

  /** Those that are due, in the order of firing. A hook may yet cancel one, or take it away. */
  List<Timer> due(long tick) {
    return timers.values().stream()
        .filter(timer -> timer.due() <= tick)
        .sorted(Comparator.comparing(Timer::due))
        .toList();
  }

  private void add(Timer timer) {
    timers.put(timer.id(), timer);
    if (timer.owner() != null) {
      byOwner.computeIfAbsent(timer.owner(), owner -> new ArrayList<>()).add(timer);
    }
  }
}
