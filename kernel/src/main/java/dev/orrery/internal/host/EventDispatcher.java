package dev.orrery.internal.host;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.Subscription;
import dev.orrery.internal.tick.EventLog;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The listeners of one simulation. */
public final class EventDispatcher {

  private final int limit;
  private final Consumer<Runnable> executor;
  private final @Nullable Journal journal;
  private final List<ListenerQueue<?>> feeds = new CopyOnWriteArrayList<>();
  private ReplayBacklog backlog = ReplayBacklog.NONE;

  EventDispatcher(HostLink.Wiring wiring) {
    limit = wiring.eventLimit();
    executor = wiring.executor();
    journal = wiring.journal();
  }

  /** Adds a listener, on the driver's executor unless the host gives its own. */
  public <T extends Record> Subscription listen(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> hostExecutor) {

    ListenerQueue<T> feed =
        new ListenerQueue<>(type, listener, executor, hostExecutor, limit, feeds::remove);
    feeds.add(feed);
    return feed;
  }

  /** Whether a listener for the class wants the events that are made only for a listener. */
  public static boolean hearsOfTrips(Class<?> type) {
    return type.isAssignableFrom(Event.Teleported.class) || type == Event.Returned.class;
  }

  /** Has the next release begin with the events of replays. It comes before the start. */
  public void beginWith(ReplayBacklog replayed) {
    backlog = replayed;
  }

  /** Whether a listener that waits for the journal would hear of anything in the log. */
  boolean wantsDurably(EventLog log) {
    for (ListenerQueue<?> feed : feeds) {
      if (!feed.early && log.holds(feed.type, hearsOfTrips(feed.type))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Hands the log's events to those who listen now, once the journal allows it.
   *
   * @param isEnd whether the run is ending, so that a backlog waits for the next
   */
  void release(EventLog log, boolean isEnd) {
    // A host may run a command before it listens, or only start and close.
    boolean withBacklog =
        !backlog.isEmpty()
            && !isEnd
            && (!feeds.isEmpty() || log.holds(Event.TickEnded.class, false));
    if (feeds.isEmpty() && !withBacklog) {
      log.drop();
      return;
    }
    List<ListenerQueue<?>> now = List.copyOf(feeds);
    if (withBacklog) {
      ReplayBacklog replayed = backlog;
      backlog = ReplayBacklog.NONE;
      replayed.handedOut(
          CompletableFuture.allOf(
              now.stream()
                  .map(feed -> feed.offerAll(replayed))
                  .toArray(CompletableFuture<?>[]::new)));
    }
    deliver(log, now, false);
  }

  /** Tells of the simulation's failure, which no journal holds, after the events before it. */
  void releaseFailure(EventLog log) {
    deliver(log, List.copyOf(feeds), true);
  }

  private void deliver(EventLog log, List<ListenerQueue<?>> now, boolean evenIfLost) {
    boolean withTrips = now.stream().anyMatch(feed -> hearsOfTrips(feed.type));
    log.release(withTrips, event -> now.forEach(feed -> feed.offer(event)));
    for (ListenerQueue<?> feed : now) {
      if (journal == null || feed.early) {
        feed.flush();
      } else if (feed.hasOffers()) {
        Runnable delivery = feed.takeOffers();
        journal.whenSettled(
            isDurable -> {
              if (isDurable || evenIfLost) {
                delivery.run();
              }
            });
      }
    }
  }

  Stream<CompletableFuture<Boolean>> whenIdle() {
    return feeds.stream().map(ListenerQueue::whenIdle);
  }
}
