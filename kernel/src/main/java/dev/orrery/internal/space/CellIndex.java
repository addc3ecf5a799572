package dev.orrery.internal.space;

import dev.orrery.internal.base.Prefetch;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowBatch;
import dev.orrery.internal.page.Block;
import dev.orrery.space.Neighbourhood;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An index of one table's rows by their cells of a grid. */
final class CellIndex extends Buckets implements GridExtent.CellRanges {
  /** The building of a large index prefetches the chains of this many rows at a time. */
  private static final int ROWS_AHEAD = 256;

  private final GridExtent grid;
  private final EntityTable table;

  /** One more than the cell of each row, which is 0 for none. */
  private final long[] cellOfRow;

  /** The length of each chain, so that a count takes no branches. Empty if nothing counts. */
  private final int[] lengths;

  /** After this many updates with no search between, building it again is the cheaper way. */
  private final int maxIdleUpdates;

  private int idleUpdates;
  private boolean wasSearched;

  CellIndex(GridTable entities, boolean counts, @Nullable CellIndex recycled) {
    super(entities.table.rows.size(), entities.grid.cells(), recycled);
    grid = entities.grid;
    table = entities.table;
    lengths = zeros(counts && isDense() ? buckets : 0, recycled == null ? null : recycled.lengths);
    if (recycled != null && recycled.cellOfRow.length == capacity) {
      cellOfRow = recycled.cellOfRow;
      Arrays.fill(cellOfRow, 0);
    } else {
      cellOfRow = new long[capacity];
    }
    int rows = table.rows.size();
    maxIdleUpdates = 8 + rows / 16 + buckets / 256;
    // Backwards, so that each chain is in the order that a search wants.
    for (int end = rows; end > 0; ) {
      Block block = table.rows.blockOf(end - 1);
      addAll(entities.xsOf(block), entities.ysOf(block), block.firstRow, end - block.firstRow);
      end = block.firstRow;
    }
  }

  private void addAll(int[] xs, int[] ys, int firstRow, int count) {
    int[] ahead = table.rows.size() < RowBatch.MANY ? null : new int[ROWS_AHEAD];
    for (int at = count - 1; at >= 0; at--) {
      if (ahead != null && at % ROWS_AHEAD == ROWS_AHEAD - 1) {
        for (int i = 0; i < ROWS_AHEAD; i++) {
          ahead[i] = bucketOf(Math.max(grid.cellAt(xs[at - i], ys[at - i]), 0));
        }
        toFirstNodes(ahead);
      }
      if (!table.isGap(firstRow + at)) {
        add(firstRow + at, grid.cellAt(xs[at], ys[at]));
      }
    }
  }

  /** Whether it counts as fast as an index of this grid can. */
  boolean counts() {
    return lengths.length > 0 || !isDense();
  }

  /** Moves a row to a cell, or to none. It returns false instead if the index should be dropped. */
  boolean put(int row, long cell) {
    if (row >= capacity || ++idleUpdates > maxIdleUpdates) {
      return false;
    }
    if (cellOfRow[row] != 0) {
      int bucket = bucketOf(cellOfRow[row] - 1L);
      unlink(row, bucket);
      cellOfRow[row] = 0;
      if (lengths.length > 0) {
        lengths[bucket]--;
      }
    }
    add(row, cell);
    return true;
  }

  private void add(int row, long cell) {
    if (cell != GridExtent.NONE) {
      int bucket = bucketOf(cell);
      cellOfRow[row] = cell + 1;
      link(row, bucket);
      if (lengths.length > 0) {
        lengths[bucket]++;
      }
    }
  }

  /** Reads the chains of some cells into the cache, with those above and below, if it is in use. */
  long prefetch(int[] cells) {
    if (!wasSearched) {
      return 0;
    }
    wasSearched = false;
    int[] near = new int[3 * cells.length];
    int last = (int) grid.cells() - 1;
    for (int i = 0; i < cells.length; i++) {
      near[3 * i] = bucketOf(Math.max(cells[i] - grid.width(), 0));
      near[3 * i + 1] = bucketOf(cells[i]);
      near[3 * i + 2] = bucketOf(Math.min(cells[i] + grid.width(), last));
    }
    long sum = lengths.length > 0 ? Prefetch.cells(lengths, near, near.length, 0) : 0;
    toFirstNodes(near);
    toNextNodes(near, near.length);
    return sum + near[0];
  }

  /** Records a search. It writes only after an update, so that readers do not contend. */
  void noteUse() {
    if (idleUpdates != 0 || !wasSearched) {
      idleUpdates = 0;
      wasSearched = true;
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
  public int gather(long first, long last, @Nullable Search found) {
    int count = 0;
    if (found == null && lengths.length > 0) {
      for (int cell = (int) first; cell <= (int) last; cell++) {
        count += lengths[cell];
      }
      return count;
    }
    for (long cell = first; cell <= last; cell++) {
      count += gather(cell, found);
    }
    return count;
  }

  /** Counts the rows in one cell, and adds them to {@code found}, if given, in no order. */
  int gather(long cell, @Nullable Search found) {
    int count = 0;
    for (int node = firstNode(bucketOf(cell)); node != 0; node = nodeAfter(node)) {
      if (isDense() || cellOfRow[node - 1] == cell + 1) {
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
