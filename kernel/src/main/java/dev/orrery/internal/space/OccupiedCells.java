package dev.orrery.internal.space;

import dev.orrery.space.Neighbourhood;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Which cells hold an entity of one table, on a grid with room for one in each. A cell has a byte,
 * so eight are counted at a time. It holds more than 1 only in the middle of a change.
 */
final class OccupiedCells implements GridExtent.CellRanges {
  /** The radius is limited because a count reads every cell in reach, however few are taken. */
  static final int MAX_RADIUS = 32;

  private static final VarHandle EIGHT_CELLS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final GridExtent grid;
  private final byte[] cells;

  OccupiedCells(GridTable entities) {
    grid = entities.space.grid;
    cells = new byte[grid.cells() + Long.BYTES];
    for (int row = 0; row < entities.table.rows.size(); row++) {
      move(GridExtent.NONE, entities.table.isGap(row) ? GridExtent.NONE : entities.cellOf(row));
    }
  }

  void move(int from, int to) {
    if (from != GridExtent.NONE) {
      cells[from]--;
    }
    if (to != GridExtent.NONE) {
      cells[to]++;
    }
  }

  /** How many are in and near a cell. */
  int count(int x, int y, Neighbourhood near) {
    int radius = near.radius();
    int width = grid.width();
    if (near.shape() != Neighbourhood.Shape.MOORE
        || radius >= Long.BYTES / 2
        || (grid.wraps()
            && !(grid.holds(x - radius, y - radius) && grid.holds(x + radius, y + radius)))) {
      return grid.gather(x, y, near, this, null);
    }
    int left = Math.max(x - radius, 0);
    long mask = maskOf(Math.min(x + radius, width - 1) - left);
    int last = Math.min(y + radius, grid.height() - 1) * width + left;
    int count = 0;
    for (int first = Math.max(y - radius, 0) * width + left; first <= last; first += width) {
      count += Long.bitCount(eightFrom(first) & mask);
    }
    return count;
  }

  @Override
  public int gather(int first, int last, @Nullable Search found) {
    int count = 0;
    int from = first;
    for (; last - from >= Long.BYTES; from += Long.BYTES) {
      count += Long.bitCount(eightFrom(from));
    }
    return count + Long.bitCount(eightFrom(from) & maskOf(last - from));
  }

  private long eightFrom(int cell) {
    return (long) EIGHT_CELLS.get(cells, cell);
  }

  /** A mask for the first of eight cells, and that many more. */
  private static long maskOf(int more) {
    return -1L >>> (Long.SIZE - Byte.SIZE * (more + 1));
  }
}
