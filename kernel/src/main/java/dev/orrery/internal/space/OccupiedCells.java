package dev.orrery.internal.space;

import dev.orrery.internal.base.Prefetch;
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

  /** Up to this radius, a line of a square is within eight cells. */
  private static final int SHORT_RADIUS = 3;

  private static final long ONE_IN_EACH_BYTE = 0x0101010101010101L;

  private static final VarHandle EIGHT_CELLS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final GridExtent grid;
  private final byte[] cells;

  /** The empty cells before and after the grid's, so that a count need not test an edge. */
  private final int rim;

  /** The radius of the last short count since the last prefetch, or 0. Readers may race on it. */
  private int lastRadius;

  OccupiedCells(GridTable entities) {
    grid = entities.grid;
    rim = grid.height() > 2 * SHORT_RADIUS ? SHORT_RADIUS * grid.width() : 0;
    cells = new byte[rim + (int) grid.cells() + rim + Long.BYTES];
    for (int row = 0; row < entities.table.rows.size(); row++) {
      move(GridExtent.NONE, entities.table.isGap(row) ? GridExtent.NONE : entities.cellOf(row));
    }
  }

  void move(long from, long to) {
    if (from != GridExtent.NONE) {
      cells[rim + (int) from]--;
    }
    if (to != GridExtent.NONE) {
      cells[rim + (int) to]++;
    }
  }

  /** How many are in and near a cell. */
  int count(int x, int y, Neighbourhood near) {
    int radius = near.radius();
    int width = grid.width();
    if (near.shape() != Neighbourhood.Shape.MOORE
        || radius < 1
        || radius > SHORT_RADIUS
        || rim == 0
        || (grid.wraps() && !grid.holdsSquare(x, y, radius))) {
      return grid.gather(x, y, near, this, null);
    }
    if (lastRadius != radius) {
      lastRadius = radius;
    }
    int left = Math.max(x - radius, 0);
    int middle = y * width + left;
    long sums = eightFrom(middle - width) + eightFrom(middle) + eightFrom(middle + width);
    if (radius > 1) {
      sums += eightFrom(middle - 2 * width) + eightFrom(middle + 2 * width);
    }
    if (radius > 2) {
      sums += eightFrom(middle - 3 * width) + eightFrom(middle + 3 * width);
    }
    sums &= maskOf(Math.min(x + radius, width - 1) - left);
    return (int) ((sums * ONE_IN_EACH_BYTE) >>> (Long.SIZE - Byte.SIZE));
  }

  /** Reads the lines that the last count would read around some cells into the cache. */
  long prefetch(int[] centres) {
    long sum = 0;
    int radius = lastRadius;
    for (int dy = -radius; dy <= radius && radius > 0; dy++) {
      sum += Prefetch.cells(cells, centres, rim + dy * grid.width());
    }
    lastRadius = 0;
    return sum;
  }

  @Override
  public int gather(long first, long end, @Nullable Search found) {
    int count = 0;
    int from = (int) first;
    int last = (int) end;
    for (; last - from >= Long.BYTES; from += Long.BYTES) {
      count += Long.bitCount(eightFrom(from));
    }
    return count + Long.bitCount(eightFrom(from) & maskOf(last - from));
  }

  private long eightFrom(int cell) {
    return (long) EIGHT_CELLS.get(cells, rim + cell);
  }

  /** A mask for the first of eight cells, and that many more. */
  private static long maskOf(int more) {
    return -1L >>> (Long.SIZE - Byte.SIZE * (more + 1));
  }
}
