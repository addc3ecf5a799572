package dev.orrery.internal.page;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands for the cells of a sealed page of a table. Once its block is released, it holds them. */
public final class PageVersion {
  /** Whether the page must be copied before it is written to. */
  boolean isShared;

  private volatile @Nullable ColumnPage page;

  private static final class ColumnPage extends Swappable {
    final Column column;
    final Paging.ColumnCodec codec;
    final long valueBytes;

    ColumnPage(Column column, Object cells, Paging paging, Paging.ColumnCodec codec, long values) {
      super(cells, paging, pageBytesOf(column) + values);
      this.column = column;
      this.codec = codec;
      valueBytes = values;
    }

    @Override
    protected byte[] encode(Object cells) {
      return codec.encode(cells);
    }

    @Override
    protected Object decode(byte[] bytes) {
      try {
        return codec.decode(column, bytes);
      } catch (RuntimeException e) {
        // It runs the constructors of the model's records.
        throw new Paging.UnreadablePageError(column, e);
      }
    }
  }

  PageVersion() {}

  static long pageBytesOf(Column column) {
    return (long) PagedTable.PAGE_ROWS * column.arrayType().cellBytes;
  }

  /** Takes the cells, which never change again, and lets them leave memory. */
  void release(Block block, Column column, Paging paging, Paging.ColumnCodec codec) {
    isShared = true;
    if (page == null) {
      Object cells = block.readable(column);
      long values = cells instanceof Object[] all ? codec.bytesOfValues(all, 1) : 0;
      ColumnPage made = new ColumnPage(column, cells, paging, codec, values);
      page = made;
      made.admit();
    }
  }

  /**
   * The cells of a released page, which nobody may write to. If they are on disk, it reads them.
   */
  public Object peek() {
    return page().peek();
  }

  Swappable page() {
    return Objects.requireNonNull(page);
  }

  /** About the memory that the values of a released page take. */
  public long valueBytes() {
    return Objects.requireNonNull(page).valueBytes;
  }
}
