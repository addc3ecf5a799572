package dev.orrery.internal.space;

import dev.orrery.space.Cell;

/** A cell's x and y in one long. Unlike a cell's number, it takes no division to unpack. */
final class PackedCell {
  /** No cell of any grid. */
  static final long NONE = of(Integer.MIN_VALUE, Integer.MIN_VALUE);

  private PackedCell() {}

  static long of(int x, int y) {
    return (long) y << Integer.SIZE | Integer.toUnsignedLong(x);
  }

  static int x(long xy) {
    return (int) xy;
  }

  static int y(long xy) {
    return (int) (xy >> Integer.SIZE);
  }

  static Cell cell(long xy) {
    return new Cell(x(xy), y(xy));
  }
}
