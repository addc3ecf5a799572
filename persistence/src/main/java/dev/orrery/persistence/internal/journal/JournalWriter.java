package dev.orrery.persistence.internal.journal;

import dev.orrery.internal.codec.JournalCodec;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.host.JournalEntry;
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

/**
 * Writes a world's entries in batches, on a thread that it is given and that it ends as it closes.
 * The thread keeps syncs off the tick, and the lock guards the queue between the two.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>When something cannot be written down, or the disk fails or falls too far behind, the chain
 *       of segments is broken and entries are dropped. The next save starts another, and holds all
 *       that they did.
 *   <li>Callbacks run in order, and never under this object's lock.
 * </ul>
 */
public final class JournalWriter implements Journal {

  /** How many cells of entries may wait for the disk: 256 MiB, or a sixteenth of a smaller heap. */
  private static final long MAX_WAITING =
      Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 16) / Long.BYTES;

  /** How long entries that nobody waits for are gathered, so that ticks alone cause few syncs. */
  private static final long GATHER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final String CLOSED = "the simulation has ended";

  private final Options options;
  private final ScheduledExecutorService thread;
  private final DurabilityTracker durability = new DurabilityTracker();
  private final SegmentChain chain;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Entries, and the steps that the writing thread takes between them. */
  private List<Object> queue = new ArrayList<>();

  private long waiting;
  private long heaviest;
  private @Nullable Future<?> gathering;
  private boolean urgent;
  private boolean cutOff;
  private boolean closing;

  /** Whether the world has changed since the cut-off, in ways that nothing keeps. */
  private volatile boolean hasLostChanges;

  private volatile boolean suspended = true;
  private volatile boolean wantsChecksum;

  /**
   * How a journal is kept.
   *
   * @param restoreSetting the run's {@code orrery.save.restore}, or 0
   * @param holdsBack whether outcomes and events wait for the disk
   * @param limitBytes the size of a segment at which it asks for a save
   * @param askForSave asks for a save, which with true counts as an autosave
   */
  public record Options(
      long run,
      long restoreSetting,
      long checkLimit,
      boolean holdsBack,
      long limitBytes,
      Consumer<Boolean> askForSave) {}

  /**
   * A callback that waits for the entries before it, which may share a batch with those after it.
   */
  private record Wait(Runnable register) {}

  /** Work that comes after the entries before it are written, and before those after it are. */
  private record Step(Runnable work) {}

  public JournalWriter(SaveStore store, Options options, ScheduledExecutorService thread) {
    this.options = options;
    this.thread = thread;
    chain = new SegmentChain(store, durability, options);
  }

  @Override
  public long run() {
    return options.run;
  }

  @Override
  public long checkLimit() {
    return options.checkLimit;
  }

  @Override
  public synchronized void add(JournalEntry entry) {
    hasLostChanges |= cutOff && !(entry instanceof JournalEntry.Checksum);
    if (cutOff || suspended) {
      return;
    }
    // One entry of any size goes through.
    if (waiting - heaviest > MAX_WAITING) {
      suspended = true;
      long limit = (MAX_WAITING * Long.BYTES) >> 20;
      step(() -> chain.giveUp(new IOException("the disk is more than " + limit + " MiB behind")));
      return;
    }
    long weight = JournalCodec.weigh(entry, MAX_WAITING);
    waiting += weight;
    heaviest = Math.max(heaviest, weight);
    wantsChecksum &= !(entry instanceof JournalEntry.Checksum);
    enqueue(entry, waiting > MAX_WAITING / 4);
  }

  @Override
  public synchronized void skip() {
    hasLostChanges |= cutOff;
    if (!cutOff && !suspended) {
      suspended = true;
      step(chain::end);
    }
  }

  @Override
  public boolean isSuspended() {
    return suspended;
  }

  @Override
  public boolean wantsChecksum() {
    return wantsChecksum;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A callback throws nothing.
  public void beforeAcknowledging(Consumer<Optional<String>> callback) {
    if (!options.holdsBack) {
      callback.accept(Optional.empty());
    } else if (hasLostChanges || !offer(new Wait(() -> durability.awaitOutcome(callback)))) {
      ended.thenRun(
          () -> callback.accept(hasLostChanges ? Optional.of(CLOSED) : durability.whyNotDurable()));
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A callback throws nothing.
  public void whenSettled(Consumer<Boolean> callback) {
    if (!options.holdsBack) {
      callback.accept(true);
    } else if (hasLostChanges || !offer(new Wait(() -> durability.awaitEvents(callback)))) {
      ended.thenRun(() -> callback.accept(!hasLostChanges && durability.isDurable()));
    }
  }

  @Override
  public CompletableFuture<?> flush() {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    return step(() -> done.complete(true)) ? done : ended;
  }

  /**
   * Starts the segment for a save whose snapshot is of this moment. The result says if it is
   * durable.
   *
   * @param resumes the segment of an earlier run that leads here, or 0
   */
  public synchronized CompletableFuture<Boolean> rotate(
      long number, JournalEntry.Began began, long resumes) {
    CompletableFuture<Boolean> ready = new CompletableFuture<>();
    suspended = false;
    if (!step(() -> ready.complete(chain.begin(number, began, resumes)))) {
      ready.complete(false);
    }
    return ready;
  }

  /** Notes that a save has become durable. */
  public void published(long number) {
    step(() -> durability.savePublished(number));
  }

  /** Notes that a save has failed. */
  public void saveFailed(String why) {
    step(() -> durability.saveFailed(why));
  }

  /** Ends the wait of all that only a new save could have made durable. */
  public void noMoreSaves(String why) {
    step(() -> durability.noMoreSaves(why, false));
  }

  /** Why entries cannot be made durable, if they cannot. It then takes a save to mend that. */
  public Optional<String> problem() {
    return durability.problem();
  }

  /** Whether a replay of the newest save would reach the last entry that was written. */
  public boolean isDurable() {
    return !suspended && durability.isDurable();
  }

  /** Gives up the changes that are not durable yet, so that no later save acknowledges them. */
  public void abandonTheRest() {
    hasLostChanges = true;
  }

  /** Takes no more entries. */
  public synchronized void cutOff() {
    cutOff = true;
  }

  /**
   * Ends the journal's thread. The result completes once all entries and callbacks are dealt with.
   */
  public synchronized CompletableFuture<Boolean> close() {
    if (!closing) {
      step(() -> durability.noMoreSaves(CLOSED, true));
      cutOff = true;
      closing = true;
      thread.execute(this::finish);
      thread.shutdown();
    }
    return ended;
  }

  private void finish() {
    try {
      writeQueued();
      chain.close();
    } finally {
      ended.complete(true);
    }
  }

  private boolean step(Runnable work) {
    return offer(new Step(work));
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
    wantsChecksum = true;
    return taken;
  }

  private void writeQueued() {
    List<Object> entries = new ArrayList<>();
    List<Wait> waits = new ArrayList<>();
    for (Object item : take()) {
      if (item instanceof Wait wait) {
        waits.add(wait);
      } else if (item instanceof Step step) {
        write(entries, waits);
        step.work.run();
      } else {
        entries.add(item);
      }
    }
    write(entries, waits);
    if (durability.needsSave()) {
      options.askForSave.accept(false);
    }
  }

  private void write(List<Object> entries, List<Wait> waits) {
    chain.append(entries);
    waits.forEach(wait -> wait.register.run());
    durability.callBack();
    entries.clear();
    waits.clear();
  }
}
