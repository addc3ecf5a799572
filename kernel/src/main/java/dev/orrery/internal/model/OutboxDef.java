package dev.orrery.internal.model;

import dev.orrery.internal.base.Names;
import java.util.HashSet;
import java.util.List;

/**
 * An outbox as a model declares it.
 *
 * @param limit the backlog at which it is full
 * @param events the classes of the events that it keeps
 */
public record OutboxDef(String name, int limit, List<Class<?>> events) {
  static final int DEFAULT_LIMIT = 100_000;
  private static final int MAX_LIMIT = 10_000_000;

  public OutboxDef {
    if (limit < 1 || limit > MAX_LIMIT) {
      throw new IllegalArgumentException(
          "the limit of outbox %s is from 1 to %s events, not %s"
              .formatted(Names.quote(name), MAX_LIMIT, limit));
    }
    if (events.isEmpty() || new HashSet<>(events).size() < events.size()) {
      throw new IllegalArgumentException(
          "outbox %s needs one or more classes of event, each once".formatted(Names.quote(name)));
    }
  }

  /** Throws unless a consumer of that type can take all its events. */
  public void requireAllAre(Class<?> type) {
    for (Class<?> event : events) {
      if (!type.isAssignableFrom(event)) {
        throw new IllegalArgumentException(
            "outbox %s also has the event %s, which is no %s; consume Record.class to take all"
                .formatted(Names.quote(name), event.getSimpleName(), type.getSimpleName()));
      }
    }
  }

  /** A text that is equal in two builds if they declare it alike. */
  String describe() {
    return limit + " of " + events.stream().map(Class::getSimpleName).sorted().toList();
  }
}
