package dev.orrery.internal.page;

import java.lang.ref.Reference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A page that may keep its cells on disk once they no longer change, and reads them back. */
public abstract class Swappable {
  /** Null if it never leaves memory. */
  final PageCache.@Nullable Entry entry;

  /** Null while they are only on disk. */
  private volatile @Nullable Object cells;

  /**
   * A page that counts for that many bytes of a budget, once it is {@linkplain #admit admitted}.
   */
  protected Swappable(Object cells, @Nullable Paging paging, long bytes) {
    this.cells = cells;
    entry = paging == null ? null : paging.cache.new Entry(this, paging, bytes);
  }

  protected abstract byte[] encode(Object cells);

  protected abstract Object decode(byte[] bytes);

  /** Whether it cannot leave memory now. Any thread may ask. */
  protected boolean mustStay() {
    return false;
  }

  /** The cells, which stay in memory for a while if they had to be read back. */
  public final Object cells() {
    Object known = cells;
    if (entry != null) {
      entry.noteUse();
    }
    return known != null ? known : readBack();
  }

  /** The cells, for a pass over many pages that should push no other out of memory. */
  public final Object peek() {
    Object known = cells;
    try {
      return known != null ? known : decode(Objects.requireNonNull(entry).read());
    } finally {
      // Its place in the store is given to another once it is collected.
      Reference.reachabilityFence(this);
    }
  }

  /** The cells, or null if they are only on disk. It does not count as a use. */
  public final @Nullable Object cellsInMemory() {
    return cells;
  }

  public final boolean isInMemory() {
    return cells != null;
  }

  /** Counts it in the budget, and makes room. It waits for the disk only beyond the budget. */
  public final void admit() {
    if (entry != null) {
      entry.admit();
    }
  }

  /** Stops counting its cells, which a newer page has taken over. */
  public final void supersede() {
    if (entry != null) {
      entry.supersede();
    }
  }

  /** Lets go of the cells, which must be on disk. */
  final void dropCells() {
    cells = null;
  }

  private Object readBack() {
    Object read;
    // Two zones, or a zone and a read ahead, may want it at once.
    synchronized (this) {
      read = cells;
      if (read != null) {
        return read;
      }
      read = peek();
      cells = read;
    }
    admit();
    return read;
  }
}
