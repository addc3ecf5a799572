package dev.orrery.persistence.internal.journal;

import dev.orrery.internal.host.Happening;
import dev.orrery.internal.host.Ledger;
import dev.orrery.internal.value.Weight;
import dev.orrery.persistence.SaveStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a world's entries, in batches, on a thread that it is given, and ends as it closes.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>An entry is durable only in an unbroken chain of segments that starts at a published save.
 *   <li>When the disk fails, or falls too far behind, the chain is broken and entries are dropped.
 *       The next save starts another, and holds all that they did.
 *   <li>Callbacks run in order, and never under this object's lock.
 * </ul>
 */
public final class JournalWriter implements Ledger {
  private static final Logger LOG = LoggerFactory.getLogger(JournalWriter.class);

  /** How many cells of entries may wait for the disk: 256 MiB, or a sixteenth of a smaller heap. */
  private static final long MAX_WAITING =
      Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 16) / Long.BYTES;

  /** How long entries that nobody waits for are gathered, so that ticks alone cause few syncs. */
  private static final long GATHER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final long NO_CHAIN = Long.MAX_VALUE;

  private final SaveStore store;
  private final long checkLimit;
  private final boolean holdsOutcomes;
  private final ScheduledExecutorService thread;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private List<Object> queue = new ArrayList<>();
  private long waiting;
  private long heaviest;
  private @Nullable Future<?> gathering;
  private boolean urgent;
  private boolean overflowed;
  private boolean closing;

  // Only the writing thread changes these.
  private @Nullable Segment segment;
  private volatile long chainStart = NO_CHAIN;
  private volatile String problem = "the first save is not durable yet";

  private volatile long newestSave;

  private record Rotation(long number, Happening.Began began, CompletableFuture<Boolean> ready) {}

  private record Waiter(Consumer<Optional<String>> callback) {}

  private record Overflow() {}

  /** Outcomes wait for the disk only if {@code holdsOutcomes}. */
  public JournalWriter(
      SaveStore store, long checkLimit, boolean holdsOutcomes, ScheduledExecutorService thread) {
    this.thread = thread;
    this.store = store;
    this.checkLimit = checkLimit;
    this.holdsOutcomes = holdsOutcomes;
  }

  @Override
  public long checkLimit() {
    return checkLimit;
  }

  @Override
  public synchronized void add(Happening happening) {
    if (closing || overflowed) {
      return;
    }
    // One entry of any size goes through.
    overflowed = waiting - heaviest > MAX_WAITING;
    long weight = Weight.of(happening, MAX_WAITING);
    waiting += weight;
    heaviest = Math.max(heaviest, weight);

    enqueue(overflowed ? new Overflow() : happening, waiting > MAX_WAITING / 4);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A callback throws nothing.
  public void beforeTelling(Consumer<Optional<String>> callback) {
    if (!holdsOutcomes) {
      callback.accept(Optional.empty());
    } else if (!offer(new Waiter(callback))) {
      ended.whenComplete((done, thrown) -> callback.accept(standing()));
    }
  }

  /**
   * Starts the segment for a save whose snapshot is of this moment. The result says if it is
   * durable.
   */
  public synchronized CompletableFuture<Boolean> rotate(long number, Happening.Began began) {
    CompletableFuture<Boolean> ready = new CompletableFuture<>();
    overflowed = false;
    if (!offer(new Rotation(number, began, ready))) {
      ready.complete(false);
    }
    return ready;
  }

  /** Is told of each save once it is durable. */
  public void published(long number) {
    newestSave = number;
  }

  /** Why entries are not durable, if they are not. It then takes a save to mend that. */
  public Optional<String> standing() {
    return newestSave >= chainStart ? Optional.empty() : Optional.of(problem);
  }

  /** Takes no more entries. The result completes once those so far are dealt with. */
  public synchronized CompletableFuture<Boolean> close() {
    if (!closing) {
      closing = true;
      thread.execute(this::finish);
      thread.shutdown();
    }
    return ended;
  }

  private void finish() {
    try {
      writeQueued();
      closeSegment();
    } finally {
      ended.complete(true);
    }
  }

  private synchronized boolean offer(Object item) {
    if (!closing) {
      enqueue(item, true);
    }
    return !closing;
  }

  private void enqueue(Object item, boolean soon) {
    if (soon && !urgent) {
      thread.execute(this::writeQueued);
    } else if (queue.isEmpty()) {
      gathering = thread.schedule(this::writeQueued, GATHER_NANOS, TimeUnit.NANOSECONDS);
    }
    queue.add(item);
    urgent |= soon;
  }

  private synchronized List<Object> take() {
    if (gathering != null) {
      gathering.cancel(false);
      gathering = null;
    }
    List<Object> taken = queue;
    queue = new ArrayList<>();
    waiting = 0;
    heaviest = 0;
    urgent = false;
    return taken;
  }

  private void writeQueued() {
    List<Object> entries = new ArrayList<>();
    List<Waiter> waiters = new ArrayList<>();
    for (Object item : take()) {
      if (item instanceof Waiter waiter) {
        waiters.add(waiter);
      } else if (item instanceof Rotation rotation) {
        flush(entries, waiters);
        rotation.ready.complete(begin(rotation));
      } else if (item instanceof Overflow) {
        flush(entries, waiters);
        giveUp(
            new IOException(
                "the disk is more than " + ((MAX_WAITING * Long.BYTES) >> 20) + " MiB behind"));
      } else {
        entries.add(item);
      }
    }
    flush(entries, waiters);
  }

  private void flush(List<Object> entries, List<Waiter> waiters) {
    try {
      if (segment != null) {
        segment.append(entries);
      }
    } catch (Throwable thrown) {
      giveUp(thrown);
    }
    Optional<String> now = standing();
    waiters.forEach(waiter -> waiter.callback.accept(now));
    entries.clear();
    waiters.clear();
  }

  private boolean begin(Rotation rotation) {
    Segment before = segment;
    try (before) {
      segment = null;
      segment = new Segment(store, rotation.number);
      segment.append(
          List.of(
              Segment.HEADER.of(
                  Segment.VERSION,
                  rotation.number,
                  before == null ? 0 : before.number,
                  rotation.began)));
      if (before == null) {
        chainStart = rotation.number;
      } else {
        before.append(List.of(Segment.TRAILER.of(rotation.number)));
      }
      return true;
    } catch (Throwable thrown) {
      giveUp(thrown);
      return false;
    }
  }

  private void giveUp(Throwable cause) {
    if (chainStart != NO_CHAIN) {
      LOG.error("the journal in {} has failed, and is off until the next save", store, cause);
    }
    problem = "the journal in " + store + " has failed: " + cause;
    chainStart = NO_CHAIN;
    closeSegment();
  }

  private void closeSegment() {
    Segment last = segment;
    segment = null;
    try {
      if (last != null) {
        last.close();
      }
    } catch (IOException | RuntimeException e) {
      LOG.debug("a file of the journal did not close", e);
    }
  }
}
