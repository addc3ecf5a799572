package dev.orrery.internal.layer;

import java.lang.ref.Reference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One page of a layer. Its identity is its version: once its write mark is closed, its cells change
 * only under a new page. From then on a paged layer may keep them on disk.
 */
final class Page {
  final PageKey key;

  /** The mark of the map that may take its cells over, for as long as that map has the mark. */
  final Object mark;

  final WriteMark writeMark;

  /** Null unless its layer is paged. */
  final PageCache.@Nullable Entry entry;

  /** Null while they are only on disk. */
  private volatile @Nullable Object cells;

  /** The right to write to some pages with no notice. */
  static final class WriteMark {
    static final WriteMark NONE = new WriteMark(false);

    volatile boolean isOpen;

    WriteMark(boolean isOpen) {
      this.isOpen = isOpen;
    }
  }

  Page(PageKey key, Object cells, Object mark, WriteMark writeMark, @Nullable Residency residency) {
    this.key = key;
    this.cells = cells;
    this.mark = mark;
    this.writeMark = writeMark;
    entry = residency == null ? null : residency.entryFor(this);
  }

  /** The cells, which stay in memory for a while if they had to be read back. */
  Object cells() {
    Object known = cells;
    if (entry != null) {
      entry.noteUse();
    }
    return known != null ? known : readBack();
  }

  /** The cells, for a pass over many pages that should push no other out of memory. */
  Object peek() {
    Object known = cells;
    try {
      return known != null ? known : Objects.requireNonNull(entry).read();
    } finally {
      // Its place in the store is given to another once it is collected.
      Reference.reachabilityFence(this);
    }
  }

  /** The cells, or null if they are only on disk. It does not count as a use. */
  @Nullable Object cellsInMemory() {
    return cells;
  }

  boolean isInMemory() {
    return cells != null;
  }

  /** Whether it has that very array in memory. */
  boolean holds(Object array) {
    return cells == array;
  }

  /** Lets go of the cells, which must be on disk. */
  void dropCells() {
    cells = null;
  }

  private Object readBack() {
    PageCache.Entry stored = Objects.requireNonNull(entry);
    Object read;
    // Two zones, or a zone and a read ahead, may want it at once.
    synchronized (this) {
      read = cells;
      if (read != null) {
        return read;
      }
      read = stored.read();
      cells = read;
    }
    stored.admit();
    return read;
  }
}
