package dev.orrery.internal.world;

import dev.orrery.Event;
import dev.orrery.internal.host.Journal.ReplayBacklog;
import dev.orrery.internal.tick.EventLog;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes on the events of a replay under new rules. Those between two checksums keep their ids if
 * they are as they were. Otherwise they are other events, and get the number of this run.
 */
final class ReplayedIds {
  private final ReplayBacklog backlog;
  private final List<Event<Record>> unchecked = new ArrayList<>();

  ReplayedIds(ReplayBacklog backlog) {
    this.backlog = backlog;
  }

  /** Holds an event until the next checksum. */
  void add(Event<Record> event) {
    unchecked.add(event);
  }

  /** Orrery's own events are in no checksum, and are the same if the world is. */
  void release(boolean areEventsSame, boolean isWorldSame) {
    for (Event<Record> each : unchecked) {
      EventLog.NumberedEvent event = (EventLog.NumberedEvent) each;
      boolean isSame = areEventsSame && (isWorldSame || !event.isOrrerys());
      backlog.add(isSame ? event : event.inRun(backlog.run()));
    }
    unchecked.clear();
  }
}
