package dev.orrery.internal.host;

import dev.orrery.Event;
import dev.orrery.Listener;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** The newest events of a replay, which wait until somebody can be listening. */
final class Backlog {
  private final int limit;
  private final Queue<Event<Record>> events = new ArrayDeque<>(0);
  private final Map<Class<?>, Listener.Gap> dropped = new HashMap<>();

  Backlog(int limit) {
    this.limit = limit;
  }

  void add(Event<Record> event) {
    events.add(event);
    if (events.size() > limit) {
      Event<Record> oldest = events.remove();
      dropped.merge(
          oldest.value().getClass(), new Listener.Gap(1, oldest.tick(), oldest.tick()), Feed::join);
    }
  }

  void offerTo(Feed<?> feed) {
    dropped.entrySet().stream()
        .filter(gap -> feed.type.isAssignableFrom(gap.getKey()))
        .map(Map.Entry::getValue)
        .reduce(Feed::join)
        .ifPresent(feed::miss);
    events.forEach(feed::offer);
  }
}
