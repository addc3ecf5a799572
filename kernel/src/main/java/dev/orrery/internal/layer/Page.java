package dev.orrery.internal.layer;

import dev.orrery.internal.format.ByteSink;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.page.Swappable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One page of a layer. Its identity is its version: once its write mark is closed, its cells change
 * only under a new page. From then on a paged layer may keep them on disk.
 */
final class Page extends Swappable {
  final PageKey key;

  /** The mark of the map that may take its cells over, for as long as that map has the mark. */
  final Object mark;

  final WriteMark writeMark;

  /**
   * Whose pins count, or null if it is not paged. A page may have come from a save, or from the
   * world that was forked.
   */
  private volatile @Nullable Residency pinner;

  /** The right to write to some pages with no notice. */
  static final class WriteMark {
    static final WriteMark NONE = new WriteMark(false);

    volatile boolean isOpen;

    WriteMark(boolean isOpen) {
      this.isOpen = isOpen;
    }
  }

  Page(PageKey key, Object cells, Object mark, WriteMark writeMark, @Nullable Residency residency) {
    super(
        cells,
        residency == null ? null : residency.paging,
        residency == null ? 0 : residency.pageBytes);
    this.key = key;
    this.mark = mark;
    this.writeMark = writeMark;
    pinner = residency;
  }

  void pinBy(Residency live) {
    pinner = live;
  }

  /** Whether it has that very array in memory. */
  boolean holds(Object array) {
    return cellsInMemory() == array;
  }

  @Override
  protected boolean mustStay() {
    return writeMark.isOpen || Objects.requireNonNull(pinner).isPinned(key);
  }

  @Override
  protected byte[] encode(Object cells) {
    return ByteSink.bytesOf(cells);
  }

  @Override
  protected Object decode(byte[] bytes) {
    return ByteSource.cellsOf(bytes, Objects.requireNonNull(pinner).type.primitive);
  }
}
