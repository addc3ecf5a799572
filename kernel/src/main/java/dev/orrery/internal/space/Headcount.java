package dev.orrery.internal.space;

import dev.orrery.internal.access.Found;
import dev.orrery.space.Neighbourhood;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Which cells hold an entity of one table, on a grid with room for one in each. A cell has a byte,
 * so eight are counted at a time. It holds more than 1 only in the middle of a change.
 */
final class Headcount implements CellRuns {
  /** It reads every cell in reach, however few the entities are. */
  static final int MAX_RADIUS = 32;

  private static final VarHandle EIGHT_CELLS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final Extent grid;
  private final byte[] cells;

  Headcount(GridTable entities) {
    grid = entities.space.grid;
    cells = new byte[grid.cells() + Long.BYTES];
    for (int row = 0; row < entities.table.rows.size(); row++) {
      move(Extent.NONE, entities.table.isGap(row) ? Extent.NONE : entities.cellOf(row));
    }
  }

  void move(int from, int to) {
    if (from != Extent.NONE) {
      cells[from]--;
    }
    if (to != Extent.NONE) {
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
  public int gather(int first, int last, @Nullable Found found) {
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

  /** Keeps the first cell of eight, and that many more. */
  private static long maskOf(int more) {
    return -1L >>> (Long.SIZE - Byte.SIZE * (more + 1));
  }
}
