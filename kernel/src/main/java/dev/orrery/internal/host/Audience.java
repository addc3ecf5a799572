package dev.orrery.internal.host;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.Subscription;
import dev.orrery.internal.model.Signals;
import dev.orrery.internal.tick.EventLog;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The listeners of one simulation. */
public final class Audience {
  private final Signals signals;
  private final int limit;
  private final Consumer<Runnable> executor;
  private final List<Feed<?>> feeds = new CopyOnWriteArrayList<>();
  private @Nullable Backlog backlog;

  Audience(Signals signals, int limit, Consumer<Runnable> executor) {
    this.signals = signals;
    this.limit = limit;
    this.executor = executor;
  }

  /** Adds a listener, on the driver's executor unless the host gives its own. */
  public <T extends Record> Subscription listen(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> hostExecutor) {
    Objects.requireNonNull(listener, "listener");
    requireType(signals, type);
    Feed<T> feed = new Feed<>(type, listener, executor, hostExecutor, limit, feeds::remove);
    feeds.add(feed);
    return feed;
  }

  /** Throws unless there can be a listener for the class. */
  public static void requireType(Signals signals, Class<?> type) {
    if (type != Record.class && type.getEnclosingClass() != Event.class) {
      signals.requireEvent(type);
    }
  }

  /** Whether a listener for the class wants the events that are made only for a listener. */
  public static boolean hearsOfTrips(Class<?> type) {
    return type.isAssignableFrom(Event.Teleported.class) || type == Event.Returned.class;
  }

  /** Keeps the log's events for the next {@link #release}, as many as a listener may be behind. */
  public void hold(EventLog log) {
    backlog = backlog == null ? new Backlog(limit) : backlog;
    log.release(true, backlog::add);
  }

  /** Hands the log's events to those who listen now. */
  void release(EventLog log) {
    if (backlog != null) {
      feeds.forEach(backlog::offerTo);
      backlog = null;
    }
    if (feeds.isEmpty()) {
      log.drop();
      return;
    }
    List<Feed<?>> now = List.copyOf(feeds);
    boolean withTrips = now.stream().anyMatch(feed -> hearsOfTrips(feed.type));
    log.release(withTrips, event -> now.forEach(feed -> feed.offer(event)));
    now.forEach(Feed::flush);
  }

  Stream<CompletableFuture<Boolean>> whenIdle() {
    return feeds.stream().map(Feed::whenIdle);
  }
}
