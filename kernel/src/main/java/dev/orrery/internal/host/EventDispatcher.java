package dev.orrery.internal.host;

import dev.orrery.Event;
import dev.orrery.Listener;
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
  private final List<ListenerQueue<?>> queues = new CopyOnWriteArrayList<>();
  private Journal.ReplayBacklog backlog = Journal.ReplayBacklog.NONE;

  EventDispatcher(HostLink.Wiring wiring) {
    limit = wiring.eventLimit();
    executor = wiring.executor();
    journal = wiring.journal();
  }

  /** Adds a listener, on the driver's executor unless the host gives its own. */
  public <T extends Record> ListenerQueue<T> listen(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> hostExecutor) {

    ListenerQueue<T> queue =
        new ListenerQueue<>(type, listener, executor, hostExecutor, limit, queues::remove);
    queues.add(queue);
    return queue;
  }

  /** Has the next release begin with the events of replays. It comes before the start. */
  public void beginWith(Journal.ReplayBacklog replayed) {
    backlog = replayed;
  }

  /** Whether a listener that waits for the journal would hear of anything in the log. */
  boolean wantsDurably(EventLog log) {
    for (ListenerQueue<?> queue : queues) {
      if (!queue.early && log.holds(queue.type, ListenerQueue.hearsOfTeleports(queue.type))) {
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
    // A host may run a command before it listens, or only start and close. Views hear of ticks
    // alone.
    boolean withBacklog =
        !backlog.isEmpty()
            && !isEnd
            && (queues.stream()
                    .anyMatch(queue -> !queue.early || queue.type != Event.TickEnded.class)
                || log.holds(Event.TickEnded.class, false));
    if (queues.isEmpty() && !withBacklog) {
      log.drop();
      return;
    }
    List<ListenerQueue<?>> now = List.copyOf(queues);
    if (withBacklog) {
      Journal.ReplayBacklog replayed = backlog;
      backlog = Journal.ReplayBacklog.NONE;
      replayed.handedOut(
          CompletableFuture.allOf(
              now.stream()
                  .map(queue -> queue.offerAll(replayed))
                  .toArray(CompletableFuture<?>[]::new)));
    }
    deliver(log, now, false);
  }

  /** Tells of the simulation's failure, which no journal holds, after the events before it. */
  void releaseFailure(EventLog log) {
    deliver(log, List.copyOf(queues), true);
  }

  private void deliver(EventLog log, List<ListenerQueue<?>> now, boolean evenIfLost) {
    boolean withTeleports =
        now.stream().anyMatch(queue -> ListenerQueue.hearsOfTeleports(queue.type));
    log.release(withTeleports, event -> now.forEach(queue -> queue.offer(event)));
    for (ListenerQueue<?> queue : now) {
      if (journal == null || queue.early) {
        queue.flush();
      } else {
        queue.flushAfter(journal, evenIfLost);
      }
    }
  }

  Stream<CompletableFuture<Boolean>> whenIdle() {
    return queues.stream().map(ListenerQueue::whenIdle);
  }
}
