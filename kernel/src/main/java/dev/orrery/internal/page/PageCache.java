package dev.orrery.internal.page;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the pages that are in memory within a budget, by the clock algorithm. Its lock is for the
 * threads that tick, read snapshots and evict. No disk is touched under it.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A page lets go of its cells only once the store has them. If a write fails, it stays.
 *   <li>A page that is open for writing, or pinned, is never evicted.
 *   <li>Pages are held weakly, since any number of snapshots may share one. Its room in the budget
 *       and in the store is free once it has been collected.
 * </ul>
 */
final class PageCache {
  private static final Logger LOG = LoggerFactory.getLogger(PageCache.class);
  private static final int CHUNK_BYTES = 256 << 10;
  private static final long POLL_MILLIS = 1000;

  /** Eviction in the background starts this share below the budget, and frees as much again. */
  private static final int SLACK_SHARE = 16;

  final long budgetBytes;
  final Consumer<Runnable> background;

  private final long slackBytes;
  private final ReferenceQueue<Swappable> collected = new ReferenceQueue<>();
  private final AtomicBoolean isEvicting = new AtomicBoolean();
  private final AtomicBoolean isFreeing = new AtomicBoolean();
  private final AtomicLong storedPages = new AtomicLong();
  private final Ring inMemory = new Ring();

  /** The other entries, which must stay reachable to be told of their pages' end. */
  private final Ring others = new Ring();

  private volatile long bytes;

  /** After an eviction that could not reach its goal: how much may come in before the next. */
  private final AtomicLong bytesUntilRetry = new AtomicLong();

  /** What the cache knows of one page. */
  final class Entry extends WeakReference<Swappable> {
    private final Paging paging;
    private final long pageBytes;

    /** Where the store has each chunk of it, or null if it has none. */
    private volatile long @Nullable [] places;

    private int storedLength;
    private @Nullable Ring ring;
    private Entry previous = this;
    private Entry next = this;

    /** Threads may race on it, which at worst gives a page one turn more or less. */
    private boolean wasUsed;

    Entry(Swappable page, Paging paging, long pageBytes) {
      super(page, collected);
      this.paging = paging;
      this.pageBytes = pageBytes;
    }

    void noteUse() {
      if (!wasUsed) {
        wasUsed = true;
      }
    }

    byte[] read() {
      long[] chunks = Objects.requireNonNull(places);
      byte[] whole = new byte[storedLength];
      for (int i = 0; i < chunks.length; i++) {
        int length = Math.min(CHUNK_BYTES, whole.length - i * CHUNK_BYTES);
        byte[] chunk = chunks.length == 1 ? whole : new byte[length];
        try {
          paging.store.read(chunks[i], chunk);
        } catch (Paging.StoreException e) {
          throw new Paging.UnreadablePageError(e);
        }
        if (chunks.length > 1) {
          System.arraycopy(chunk, 0, whole, i * CHUNK_BYTES, length);
        }
      }
      return whole;
    }

    private void write(byte[] whole) throws Paging.StoreException {
      long[] chunks = new long[(whole.length - 1) / CHUNK_BYTES + 1];
      for (int i = 0; i < chunks.length; i++) {
        int from = i * CHUNK_BYTES;
        int to = from + Math.min(CHUNK_BYTES, whole.length - from);
        try {
          chunks[i] =
              paging.store.write(chunks.length == 1 ? whole : Arrays.copyOfRange(whole, from, to));
        } catch (Paging.StoreException e) {
          Arrays.stream(chunks, 0, i).forEach(paging.store::free);
          throw e;
        }
      }
      storedLength = whole.length;
      places = chunks;
    }

    /** Counts the page's cells, and makes room. It waits for the disk only beyond the budget. */
    void admit() {
      moveTo(inMemory);
      if (bytesUntilRetry.addAndGet(-pageBytes) > 0) {
        return;
      }
      if (bytes > budgetBytes) {
        evictDownTo(budgetBytes);
      }
      if (bytes > budgetBytes - slackBytes && isEvicting.compareAndSet(false, true)) {
        background.accept(PageCache.this::evictInBackground);
      }
    }

    /** Stops counting the cells, which a newer page has taken over. */
    void supersede() {
      synchronized (PageCache.this) {
        if (ring == inMemory) {
          moveTo(places == null ? null : others);
        }
      }
    }

    private void moveTo(@Nullable Ring target) {
      synchronized (PageCache.this) {
        bytes += pageBytes * (count(target) - count(ring));
        if (ring != null) {
          ring.remove(this);
        }
        ring = target;
        if (target != null) {
          target.add(this);
        }
      }
    }

    private int count(@Nullable Ring some) {
      return some == inMemory ? 1 : 0;
    }
  }

  /** A queue from which any entry can be taken at once. */
  private static final class Ring {
    @Nullable Entry first;
    int size;

    void add(Entry entry) {
      first = first == null ? entry : first;
      entry.next = first;
      entry.previous = first.previous;
      first.previous.next = entry;
      first.previous = entry;
      size++;
    }

    void remove(Entry entry) {
      if (entry.equals(first)) {
        first = size == 1 ? null : entry.next;
      }
      entry.previous.next = entry.next;
      entry.next.previous = entry.previous;
      entry.next = entry;
      entry.previous = entry;
      size--;
    }
  }

  PageCache(long budgetBytes, Consumer<Runnable> background) {
    this.budgetBytes = budgetBytes;
    this.background = background;
    slackBytes = budgetBytes / SLACK_SHARE;
  }

  private void evictInBackground() {
    try {
      evictDownTo(budgetBytes - 2 * slackBytes);
    } finally {
      isEvicting.set(false);
    }
  }

  private void evictDownTo(long goalBytes) {
    for (Entry gone = (Entry) collected.poll(); gone != null; gone = (Entry) collected.poll()) {
      forget(gone);
    }
    // One world's full disk must not keep the pages of another in memory.
    Set<Paging.Store> failed = new HashSet<>();
    while (bytes > goalBytes) {
      Swappable victim = takeVictim(failed);
      if (victim == null) {
        bytesUntilRetry.set(slackBytes);
        return;
      }
      evict(victim, failed);
    }
  }

  /** It takes up a background thread, so only one may run. */
  private void startFreeing() {
    if (storedPages.get() > 0 && isFreeing.compareAndSet(false, true)) {
      background.accept(this::freeStoredPages);
    }
  }

  /** Runs while any page is in a store, so that a world that has ended does not keep its own. */
  private void freeStoredPages() {
    try {
      while (storedPages.get() > 0) {
        Entry gone = (Entry) collected.remove(POLL_MILLIS);
        if (gone != null) {
          forget(gone);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    } finally {
      isFreeing.set(false);
    }
    startFreeing();
  }

  private void forget(Entry gone) {
    gone.moveTo(null);
    long[] places = gone.places;
    if (places != null) {
      Arrays.stream(places).forEach(gone.paging.store::free);
      storedPages.decrementAndGet();
    }
  }

  /** Takes the page that has gone longest without use out of the budget, if any may leave. */
  private synchronized @Nullable Swappable takeVictim(Set<Paging.Store> failed) {
    for (long left = 2L * inMemory.size; left > 0 && inMemory.first != null; left--) {
      Entry entry = inMemory.first;
      Swappable page = entry.get();
      if (page == null) {
        entry.moveTo(others);
      } else if (entry.wasUsed || page.mustStay() || failed.contains(entry.paging.store)) {
        entry.wasUsed = false;
        inMemory.first = entry.next;
      } else {
        entry.moveTo(others);
        return page;
      }
    }
    return null;
  }

  private void evict(Swappable page, Set<Paging.Store> failed) {
    Entry entry = Objects.requireNonNull(page.entry);
    Paging paging = entry.paging;
    try {
      if (entry.places == null) {
        entry.write(page.encode(page.peek()));
        paging.isFailing = false;
        storedPages.incrementAndGet();
        startFreeing();
      }
      page.dropCells();
    } catch (Paging.StoreException | RuntimeException e) {
      // Encoding runs the accessors of a model's records, and maybe on another world's thread.
      entry.moveTo(inMemory);
      if (!paging.isFailing) {
        paging.isFailing = true;
        LOG.error("pages stay in memory beyond orrery.paging.memory, since {}", e.getMessage());
      }
      failed.add(paging.store);
    }
  }
}
