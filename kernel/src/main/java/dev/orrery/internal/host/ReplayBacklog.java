package dev.orrery.internal.host;

import dev.orrery.Event;
import dev.orrery.Listener;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The events of replays, which wait outside memory until somebody can be listening. */
public interface ReplayBacklog {
  /** For a replay that nobody will hear of. */
  ReplayBacklog NONE = new ReplayBacklog() {};

  /** The number of the run that keeps it. */
  default long run() {
    return 0;
  }

  /** Takes the next event of the replay under way. */
  default void add(Event<Record> event) {}

  /** Says that the replay is over. */
  default void seal() {}

  default boolean isEmpty() {
    return true;
  }

  /** Reads all the events in order, with a gap for any that are damaged. Any thread may call it. */
  default void read(Consumer<Event<Record>> events, Consumer<Listener.Gap> gaps) {}

  /** Says that the listeners are getting the events, and have had them all once that completes. */
  default void handedOut(CompletableFuture<?> heard) {}
}
