package dev.orrery.internal.space;

import dev.orrery.internal.access.Found;
import dev.orrery.internal.entity.Table;
import dev.orrery.space.Neighbourhood;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows of one table, by their cells of a grid. */
final class CellIndex extends Buckets {
  private final Extent grid;
  private final int[] cellOfRow;

  /** The length of each chain, so that a count takes no branches. */
  private final int[] lengths;

  CellIndex(int rows, Extent grid) {
    super(rows, grid.cells());
    this.grid = grid;
    lengths = new int[heads.length];
    cellOfRow = new int[next.length];
    Arrays.fill(cellOfRow, Extent.NONE);
  }

  /** Moves a row to a cell, or to none. */
  void put(int row, int cell) {
    int before = cellOfRow[row];
    if (before != Extent.NONE) {
      unlink(row);
      lengths[bucketOf(before)]--;
    }
    cellOfRow[row] = cell;
    if (cell != Extent.NONE) {
      link(row, bucketOf(cell));
      lengths[bucketOf(cell)]++;
    }
  }

  /** Counts the rows in and near a cell. If there is a list it adds them too, in no order. */
  int gather(Table table, int x, int y, Neighbourhood near, @Nullable Found found) {
    int width = grid.width();
    int down = grid.reachDown(y, grid.height(), near.radius());
    int up = grid.reachUp(y, grid.height(), near.radius());
    if ((down + 1L + up) * Math.min(2L * near.radius() + 1, width) > 4L * table.rows.size()) {
      return testEachRow(table, x, y, near, found);
    }
    int count = 0;
    for (int dy = -down; dy <= up; dy++) {
      int line = Extent.wrap(y + dy, grid.height()) * width;
      int radius = Extent.radiusOfLine(near, dy);
      int first = x - grid.reachDown(x, width, radius);
      int last = x + grid.reachUp(x, width, radius);
      if (first < 0) {
        count += gatherCells(table, line + first + width, line + width - 1, found);
      } else if (last >= width) {
        count += gatherCells(table, line, line + last - width, found);
      }
      count +=
          gatherCells(table, line + Math.max(first, 0), line + Math.min(last, width - 1), found);
    }
    return count;
  }

  /** The same for a run of cells, both ends included. */
  int gatherCells(Table table, int first, int last, @Nullable Found found) {
    int count = 0;
    if (found == null && isDense()) {
      for (int cell = first; cell <= last; cell++) {
        count += lengths[cell];
      }
      return count;
    }
    for (int cell = first; cell <= last; cell++) {
      for (int at = heads[bucketOf(cell)]; at != 0; at = next[at - 1]) {
        if (cellOfRow[at - 1] == cell) {
          count += take(table, at - 1, found);
        }
      }
    }
    return count;
  }

  private int testEachRow(Table table, int x, int y, Neighbourhood near, @Nullable Found found) {
    int count = 0;
    for (int row = 0; row < Math.min(table.rows.size(), cellOfRow.length); row++) {
      int cell = cellOfRow[row];
      if (cell != Extent.NONE) {
        int dx = grid.offset(x, grid.x(cell), grid.width());
        int dy = grid.offset(y, grid.y(cell), grid.height());
        if (Math.abs(dy) <= near.radius() && Math.abs(dx) <= Extent.radiusOfLine(near, dy)) {
          count += take(table, row, found);
        }
      }
    }
    return count;
  }

  private static int take(Table table, int row, @Nullable Found found) {
    if (found != null) {
      found.found(table.number, row);
    }
    return 1;
  }
}
