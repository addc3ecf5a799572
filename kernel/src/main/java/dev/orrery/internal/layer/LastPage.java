package dev.orrery.internal.layer;

import dev.orrery.Box;
import java.util.function.Supplier;

/**
 * The page of a flat layer that one thread last used. A cell in it is reached with no search, and
 * with one test in place of those of the bounds.
 */
public final class LastPage {
  private final PageMap pages;
  private final Tiling tiling;
  private final Supplier<Object> blankLine;
  private int stride;
  private Object cells = this;

  /** The index that cell (0, 0) would have. */
  private int origin;

  private int minX;
  private int minY;
  private int lastX = -1;
  private int lastY;
  private long version;
  private boolean isOwn;

  LastPage(PageMap pages, Tiling tiling, Supplier<Object> blankLine) {
    this.blankLine = blankLine;
    this.pages = pages;
    this.tiling = tiling;
  }

  /** Whether a cell can be read here. */
  public boolean holds(int x, int y) {
    int dx = x - minX;
    int dy = y - minY;
    return (dx | (lastX - dx) | dy | (lastY - dy)) >= 0 && version == pages.version;
  }

  /** Whether it can be written here too, outside a command. */
  public boolean owns(int x, int y) {
    return isOwn && holds(x, y);
  }

  /**
   * Goes to the page of a cell that is within the bounds, as far as it is in a part of those that
   * holds the cell. A page that is missing reads as blank.
   */
  public void goTo(int x, int y, Box allowed) {
    Page page = tiling.pageOf(pages, x, y, 0);
    Box bounds = tiling.bounds();
    cells = page == null ? blankLine.get() : page.cells();
    int left = bounds.minX() + ((x - bounds.minX()) >>> tiling.bitsX() << tiling.bitsX());
    int bottom = bounds.minY() + ((y - bounds.minY()) >>> tiling.bitsY() << tiling.bitsY());
    // Every line of a missing page reads the one blank line.
    stride = page == null ? 0 : 1 << tiling.bitsX();
    origin = -bottom * stride - left;
    minX = Math.max(left, allowed.minX());
    minY = Math.max(bottom, allowed.minY());
    lastX = (int) Math.min(left + (1L << tiling.bitsX()) - 1, allowed.maxX()) - minX;
    lastY = (int) Math.min(bottom + (1L << tiling.bitsY()) - 1, allowed.maxY()) - minY;
    version = pages.version;
    isOwn = page != null && pages.owns(page);
  }

  /** Goes to a tile that is being written, in place of a page. */
  void goTo(CellBlock tile) {
    cells = tile.cells;
    minX = tile.box().minX();
    minY = tile.box().minY();
    stride = (int) tile.box().width();
    origin = -minY * stride - minX;
    lastX = stride - 1;
    lastY = tile.box().maxY() - minY;
    version = pages.version;
    isOwn = true;
  }

  public int getInt(int x, int y) {
    return CellType.getInt(cells, indexOf(x, y));
  }

  public double get(int x, int y) {
    return CellType.get(cells, indexOf(x, y));
  }

  /** Says false, and writes nothing, if the cell cannot hold the value. */
  public boolean setInt(int x, int y, int value) {
    if (cells instanceof int[] ints) {
      ints[indexOf(x, y)] = value;
    } else if (cells instanceof short[] shorts && value == (short) value) {
      shorts[indexOf(x, y)] = (short) value;
    } else if (cells instanceof byte[] bytes && value == (byte) value) {
      bytes[indexOf(x, y)] = (byte) value;
    } else {
      return false;
    }
    return true;
  }

  /** The layer must be of real numbers. */
  public void set(int x, int y, double value) {
    if (cells instanceof float[] floats) {
      floats[indexOf(x, y)] = (float) value;
    } else {
      ((double[]) cells)[indexOf(x, y)] = value;
    }
  }

  private int indexOf(int x, int y) {
    return y * stride + x + origin;
  }
}
