package dev.orrery.internal.host;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One listener's bounded queue. What does not fit is counted into a gap, which keeps its place. */
public final class ListenerQueue<T extends Record> implements Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(ListenerQueue.class);

  final Class<T> type;
  final boolean early;
  private final SerialExecutor serialExecutor;
  private final @Nullable Consumer<Runnable> hostExecutor;

  private final Listener<T> listener;
  private final int limit;
  private final Consumer<ListenerQueue<?>> onCancel;
  private final AtomicInteger waiting = new AtomicInteger();
  private final Queue<Batch> unsettled = new ConcurrentLinkedQueue<>();
  private List<Runnable> offers = new ArrayList<>();
  private volatile boolean cancelled;

  /** The gap at the end of the queue, which may grow until the listener is told of it. */
  private @Nullable AtomicReference<Listener.@Nullable Gap> lastGap;

  public ListenerQueue(
      Class<T> type,
      Listener<T> listener,
      Consumer<Runnable> executor,
      @Nullable Consumer<Runnable> hostExecutor,
      int limit,
      Consumer<ListenerQueue<?>> onCancel) {
    this.type = type;
    this.listener = listener;
    early = listener.hearsEarly();
    this.hostExecutor = hostExecutor;
    // By way of the driver's, since a host's executor may block, or run the listener in the call.
    serialExecutor =
        new SerialExecutor(
            hostExecutor == null
                ? executor
                : round -> executor.accept(() -> handOver(round, hostExecutor)));
    this.limit = limit;
    this.onCancel = onCancel;
  }

  @Override
  public void close() {
    cancelled = true;
    onCancel.accept(this);
  }

  /** Queues an event if it is of the listener's class. One thread at a time may. */
  public void offer(Event<?> event) {
    if (!type.isInstance(event.value())) {
      return;
    }
    if (waiting.get() >= limit) {
      miss(new Listener.Gap(1, event.tick(), event.tick()));
      return;
    }
    lastGap = null;
    waiting.incrementAndGet();
    offers.add(new EventOffer(event));
  }

  /**
   * Delivers a backlog, which is durable already, and is read as it is heard. The result completes
   * after its last event.
   */
  CompletableFuture<?> offerAll(Journal.ReplayBacklog backlog) {
    CompletableFuture<Boolean> heard = new CompletableFuture<>();
    offers.add(
        () -> {
          backlog.read(this::hear, gap -> call(() -> listener.onGap(gap)));
          heard.complete(true);
        });
    flush();
    return heard;
  }

  /** Whether a listener for the class wants the events that are made only for a listener. */
  public static boolean hearsOfTeleports(Class<?> type) {
    return type.isAssignableFrom(Event.Teleported.class) || type == Event.Returned.class;
  }

  /** Sees to it that what has been offered is delivered. */
  public void flush() {
    if (!offers.isEmpty()) {
      new Batch().deliver();
    }
  }

  /** Delivers what has been offered once the journal has settled it. */
  void flushAfter(Journal journal, boolean evenIfLost) {
    if (!offers.isEmpty()) {
      Batch batch = new Batch();
      unsettled.add(batch);
      journal.whenSettled(
          isDurable -> {
            if (isDurable || evenIfLost) {
              batch.deliver();
            }
            unsettled.remove(batch);
          });
    }
  }

  /**
   * Notes the offers that wait for the journal now. The result shows another listener those of them
   * that still wait, and leaves them queued.
   */
  public Consumer<Listener<T>> markUnsettled() {
    Set<Batch> marked = Set.copyOf(unsettled);
    return other ->
        unsettled.stream().filter(marked::contains).forEach(batch -> batch.showTo(other));
  }

  @SuppressWarnings("unchecked") // An event is immutable, and its value is a T.
  private void hear(Event<?> event) {
    if (type.isInstance(event.value())) {
      call(() -> listener.onEvent((Event<T>) event));
    }
  }

  /**
   * When that will be done. On a host's executor it counts as done: that thread may be the one that
   * waits.
   */
  public CompletableFuture<Boolean> whenIdle() {
    return hostExecutor == null
        ? serialExecutor.whenIdle()
        : CompletableFuture.completedFuture(true);
  }

  private void handOver(Runnable round, Consumer<Runnable> executor) {
    try {
      executor.accept(round);
    } catch (RuntimeException refusal) {
      close();
      LOG.error(
          "the executor of a listener for {} refused it, so it hears no more",
          type.getSimpleName(),
          refusal);
    }
  }

  private static Listener.Gap join(Listener.Gap one, Listener.Gap other) {
    return new Listener.Gap(
        one.events() + other.events(),
        Math.min(one.firstTick(), other.firstTick()),
        Math.max(one.lastTick(), other.lastTick()));
  }

  /** Notes events that it will not get. */
  public void miss(Listener.Gap missed) {
    if (lastGap != null
        && lastGap.updateAndGet(gap -> gap == null ? null : join(gap, missed)) != null) {
      return;
    }
    lastGap = new AtomicReference<>(missed);
    offers.add(new GapOffer(lastGap));
  }

  private void call(Runnable call) {
    try {
      if (!cancelled) {
        call.run();
      }
    } catch (Throwable thrown) {
      LOG.error("a listener for {} threw", type.getSimpleName(), thrown);
    }
  }

  /** The offers up to its making. Any thread may deliver batches, in that order. */
  private final class Batch {
    private final List<Runnable> taken = offers;

    Batch() {
      offers = new ArrayList<>();
    }

    void deliver() {
      taken.forEach(serialExecutor::add);
      serialExecutor.flush();
    }

    @SuppressWarnings("unchecked") // Only events of the listener's class are offered.
    void showTo(Listener<T> other) {
      for (Runnable offer : taken) {
        if (offer instanceof ListenerQueue<?>.EventOffer one) {
          other.onEvent((Event<T>) one.event);
        } else if (offer instanceof ListenerQueue<?>.GapOffer some) {
          Optional.ofNullable(some.gap.get()).ifPresent(other::onGap);
        }
      }
    }
  }

  private final class EventOffer implements Runnable {
    final Event<?> event;

    EventOffer(Event<?> event) {
      this.event = event;
    }

    @Override
    public void run() {
      hear(event);
      waiting.decrementAndGet();
    }
  }

  private final class GapOffer implements Runnable {
    final AtomicReference<Listener.@Nullable Gap> gap;

    GapOffer(AtomicReference<Listener.@Nullable Gap> gap) {
      this.gap = gap;
    }

    @Override
    public void run() {
      call(() -> listener.onGap(Objects.requireNonNull(gap.getAndSet(null))));
    }
  }
}
