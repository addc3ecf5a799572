package dev.orrery.internal.world;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.OutboxConsumer;
import dev.orrery.Outcome;
import dev.orrery.Subscription;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.BuiltIn.PollOutbox;
import dev.orrery.internal.command.OutboxEntry;
import dev.orrery.internal.command.OutboxEntry.OutboxBatch;
import dev.orrery.internal.model.OutboxDef;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands one outbox's events to a consumer. It is a host like any other: a listener tells it of new
 * events, and one command both acknowledges and fetches. An outcome waits for the journal, so what
 * it has fetched is durable.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>One poll is out at a time, so acknowledgements are batched. Only the last may overtake.
 *   <li>It fetches only once all that it has is handled, and acknowledges that in the same poll.
 *   <li>The lock is never held while the consumer or the driver is called.
 * </ul>
 */
final class OutboxReader implements Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(OutboxReader.class);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
  private static final Duration AFTER_A_FAILED_POLL = Duration.ofMillis(500);
  private static final Duration AFTER_A_FAILED_SAVE = Duration.ofSeconds(5);

  private final OutboxDef outbox;
  private final OutboxConsumer<Record> consumer;
  private final StepperClient client;
  private final StepperClient.ConsumerDriver driver;
  private final List<Subscription> listeners = new ArrayList<>();
  private final Queue<OutboxEntry> fetched = new ArrayDeque<>();

  /** Completes once it is closed, and its last acknowledgement is queued. */
  final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** The key of the last event that was handled, until the world is known to have heard of that. */
  private @Nullable String unacknowledged;

  /** With no journal to wait for, the keys that were fetched before the last save. */
  private Set<String> saved = Set.of();

  private boolean mayHaveMore = true;

  /** Whether a poll is out, or the save or the pause that follows one, or it has yet to start. */
  private boolean isPolling = true;

  /** Completes once no earlier consumer of this host is in a call. */
  private volatile CompletableFuture<?> turn = CompletableFuture.completedFuture(true);

  private boolean isInConsumer;
  private boolean closed;

  OutboxReader(
      OutboxDef outbox,
      OutboxConsumer<Record> consumer,
      StepperClient client,
      StepperClient.ConsumerDriver driver) {
    this.outbox = outbox;
    this.consumer = consumer;
    this.client = client;
    this.driver = driver;
  }

  /** Has it wait for one that is closed. It comes before {@link #start}. */
  void follow(OutboxReader earlier) {
    turn = CompletableFuture.allOf(earlier.turn, earlier.ended);
  }

  /** Listens first, so that no event falls between the first poll and the first news. */
  @SuppressWarnings("FutureReturnValueIgnored") // A poll that fails is answered, and tried again.
  void start() {
    for (Class<?> type : outbox.events()) {
      Subscription listener = client.listen(type.asSubclass(Record.class), new Wakeup<>());
      synchronized (this) {
        listeners.add(listener);
      }
    }
    turn.thenRun(this::pollAgain);
  }

  synchronized boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    List<Subscription> own;
    boolean endsNow;
    synchronized (this) {
      endsNow = !closed && !isInConsumer;
      closed = true;
      own = List.copyOf(listeners);
    }
    own.forEach(Subscription::close);
    if (endsNow) {
      end();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // If it is lost, the event comes again.
  private void end() {
    String key;
    synchronized (this) {
      key = unacknowledged;
      fetched.clear();
    }
    if (key != null) {
      submit(new PollOutbox(outbox.name(), key, false));
    }
    ended.complete(true);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future always completes normally.
  private void poll() {
    PollOutbox poll;
    synchronized (this) {
      boolean fetches = mayHaveMore && fetched.isEmpty();
      if (closed || isPolling || (!fetches && unacknowledged == null)) {
        return;
      }
      isPolling = true;
      mayHaveMore &= !fetches;
      poll = new PollOutbox(outbox.name(), unacknowledged, fetches);
    }
    submit(poll).thenAccept(outcome -> answered(poll, outcome));
  }

  private CompletableFuture<Outcome<OutboxBatch>> submit(PollOutbox poll) {
    CompletableFuture<Outcome<OutboxBatch>> outcome = client.submit(poll);
    driver.serveSoon();
    return outcome;
  }

  private void answered(PollOutbox poll, Outcome<OutboxBatch> outcome) {
    if (outcome.status() != Outcome.Status.DONE) {
      pollLater(AFTER_A_FAILED_POLL, outcome.reason());
      return;
    }
    List<OutboxEntry> entries = outcome.result().entries();
    boolean needsSave = driver.needsSaves();
    List<OutboxEntry> durable;
    boolean savesNow;
    synchronized (this) {
      if (unacknowledged != null && unacknowledged.equals(poll.acknowledged())) {
        unacknowledged = null;
      }
      durable = needsSave ? entries.stream().takeWhile(this::isSaved).toList() : entries;
      fetched.addAll(durable);
      // The last acknowledgement needs a save too: if a cluster lost it, no news would say so.
      savesNow =
          needsSave && fetched.isEmpty() && (!entries.isEmpty() || poll.acknowledged() != null);
      mayHaveMore |= savesNow || outcome.result().hasMore() || durable.size() < entries.size();
    }
    if (savesNow) {
      save(entries);
      return;
    }
    if (!durable.isEmpty()) {
      driver.execute(() -> deliver(0));
    }
    pollAgain();
  }

  private synchronized boolean isSaved(OutboxEntry entry) {
    return saved.contains(entry.key());
  }

  /** They are fetched again afterwards, since a cluster may have lost them before the save. */
  @SuppressWarnings("FutureReturnValueIgnored") // Both ends are handled.
  private void save(List<OutboxEntry> entries) {
    driver
        .save()
        .whenComplete(
            (done, failure) -> {
              if (failure != null) {
                pollLater(AFTER_A_FAILED_SAVE, failure.toString());
                return;
              }
              synchronized (this) {
                saved = entries.stream().map(OutboxEntry::key).collect(Collectors.toSet());
              }
              pollAgain();
            });
  }

  private void pollAgain() {
    synchronized (this) {
      isPolling = false;
    }
    poll();
  }

  private void pollLater(Duration pause, String reason) {
    synchronized (this) {
      mayHaveMore = true;
    }
    if (!driver.isOver()) {
      LOG.debug("outbox {} could not be read: {}", Names.quote(outbox.name()), reason);
      driver.after(pause, this::pollAgain);
    }
  }

  /** Delivers all that is fetched. The first of them has failed that often before. */
  private void deliver(int earlierFailures) {
    int failures = earlierFailures;
    for (OutboxEntry entry = driver.isOver() ? null : enter(); entry != null; failures = 0) {
      Throwable thrown = call(entry);
      boolean hasNext = leave(entry, thrown == null);
      if (thrown != null) {
        deliverLater(entry, thrown, failures + 1);
        return;
      }
      poll();
      // Once the queue was empty, the next batch has a delivery of its own.
      entry = hasNext && !driver.isOver() ? enter() : null;
    }
  }

  private synchronized @Nullable OutboxEntry enter() {
    OutboxEntry next = closed ? null : fetched.peek();
    isInConsumer = next != null;
    return next;
  }

  private @Nullable Throwable call(OutboxEntry entry) {
    Runnable unwatch = driver.watch(outbox.name());
    try {
      consumer.accept(entry.key(), entry.event());
      return null;
    } catch (Throwable thrown) {
      return thrown;
    } finally {
      unwatch.run();
    }
  }

  /** Says whether more events are fetched. */
  private boolean leave(OutboxEntry entry, boolean isHandled) {
    synchronized (this) {
      isInConsumer = false;
      if (isHandled) {
        fetched.remove();
        unacknowledged = entry.key();
      }
      if (!closed) {
        return !fetched.isEmpty();
      }
    }
    end();
    return false;
  }

  private void deliverLater(OutboxEntry entry, Throwable thrown, int failures) {
    Duration pause = pauseAfter(failures);
    LOG.warn(
        "the consumer of outbox {} failed on the {} with key {} (attempt {}); the event is kept,"
            + " and tried again in {} ms",
        Names.quote(outbox.name()),
        entry.event().getClass().getSimpleName(),
        entry.key(),
        failures,
        pause.toMillis(),
        thrown);
    driver.after(pause, () -> deliver(failures));
  }

  private static Duration pauseAfter(int failures) {
    Duration doubled = FIRST_PAUSE.multipliedBy(1L << Math.min(failures - 1, Short.SIZE));
    return doubled.compareTo(LONGEST_PAUSE) < 0 ? doubled : LONGEST_PAUSE;
  }

  private void wake() {
    synchronized (this) {
      mayHaveMore = true;
    }
    poll();
  }

  private final class Wakeup<T extends Record> implements Listener<T> {
    @Override
    public void onEvent(Event<T> event) {
      wake();
    }

    @Override
    public void onGap(Listener.Gap gap) {
      wake();
    }
  }
}
