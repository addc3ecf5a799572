package dev.orrery.internal.space;

import dev.orrery.space.Cell;

/** A cell's coordinates as one long, which unlike its number take no division to get back. */
final class PackedCell {
  /** Those of an entity that is unplaced. */
  static final long NONE = of(-1, -1);

  private PackedCell() {}

  static long of(int x, int y) {
    return (long) y << Integer.SIZE | Integer.toUnsignedLong(x);
  }

  static int x(long spot) {
    return (int) spot;
  }

  static int y(long spot) {
    return (int) (spot >> Integer.SIZE);
  }

  static Cell cell(long spot) {
    return new Cell(x(spot), y(spot));
  }
}
