package dev.orrery.internal.space;

import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.space.Neighbourhood;
import org.jspecify.annotations.Nullable;

/** An index of one table's rows by their cells of a grid. */
final class CellIndex extends Buckets implements GridExtent.CellRanges {
  private final GridExtent grid;
  private final EntityTable table;

  /** One more than the cell of each row, which is 0 for none. */
  private final int[] cellOfRow;

  /** The length of each chain, so that a count takes no branches. */
  private final int[] lengths;

  /** After this many updates with no search between, building it again is the cheaper way. */
  private final int maxIdleUpdates;

  private int idleUpdates;

  CellIndex(GridTable entities, @Nullable CellIndex recycled) {
    super(entities.table.rows.size(), entities.space.grid.cells(), recycled);
    grid = entities.space.grid;
    table = entities.table;
    lengths = zeros(buckets, recycled == null ? null : recycled.lengths);
    cellOfRow = zeros(capacity, recycled == null ? null : recycled.cellOfRow);
    int rows = table.rows.size();
    maxIdleUpdates = 8 + rows / 8 + buckets / 256;
    for (int first = 0; first < rows; first += PagedTable.PAGE_ROWS) {
      Block block = table.rows.blockOf(first);
      for (int at = 0, end = Math.min(rows - first, PagedTable.PAGE_ROWS); at < end; at++) {
        if (!table.isGap(first + at)) {
          add(first + at, entities.cellOf(block, at));
        }
      }
    }
  }

  /** Moves a row to a cell, or to none. It returns false instead if the index should be dropped. */
  boolean put(int row, int cell) {
    if (row >= capacity || ++idleUpdates > maxIdleUpdates) {
      return false;
    }
    if (cellOfRow[row] != 0) {
      unlink(row);
      lengths[bucketOf(cellOfRow[row] - 1L)]--;
      cellOfRow[row] = 0;
    }
    add(row, cell);
    return true;
  }

  private void add(int row, int cell) {
    if (cell != GridExtent.NONE) {
      int bucket = bucketOf(cell);
      cellOfRow[row] = cell + 1;
      link(row, bucket);
      lengths[bucket]++;
    }
  }

  /** Records a search. It writes only after an update, so that readers do not contend. */
  void noteUse() {
    if (idleUpdates != 0) {
      idleUpdates = 0;
    }
  }

  /** Counts the rows in and near a cell, and adds them to {@code found}, if given, in no order. */
  int gather(int x, int y, Neighbourhood near, @Nullable Search found) {
    long across = 2L * near.radius() + 1;
    return Math.min(across, grid.height()) * Math.min(across, grid.width()) > 4L * table.rows.size()
        ? testEachRow(x, y, near, found)
        : grid.gather(x, y, near, this, found);
  }

  @Override
  public int gather(int first, int last, @Nullable Search found) {
    int count = 0;
    if (found == null && isDense()) {
      for (int cell = first; cell <= last; cell++) {
        count += lengths[cell];
      }
      return count;
    }
    for (int cell = first; cell <= last; cell++) {
      count += gather(cell, found);
    }
    return count;
  }

  /** Counts the rows in one cell, and adds them to {@code found}, if given, in no order. */
  int gather(int cell, @Nullable Search found) {
    int count = 0;
    for (int node = firstNode(bucketOf(cell)); node != 0; node = nodeAfter(node)) {
      if (cellOfRow[node - 1] == cell + 1) {
        count += take(node - 1, found);
      }
    }
    return count;
  }

  private int testEachRow(int x, int y, Neighbourhood near, @Nullable Search found) {
    int count = 0;
    for (int row = 0; row < Math.min(table.rows.size(), capacity); row++) {
      if (grid.isNear(PackedCell.of(x, y), cellOfRow[row] - 1, near)) {
        count += take(row, found);
      }
    }
    return count;
  }

  private int take(int row, @Nullable Search found) {
    if (found != null) {
      found.found(table.number, row);
    }
    return 1;
  }
}
