package dev.orrery.internal.zone;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The rows of one table, chained by the zone that they are in, so that a stage need not look at
 * those that sleep.
 *
 * <p>Nothing tells it of a change. It keeps a copy of the positions, and compares with that the
 * pages that have been written. So no way of moving, removing or restoring an entity can be missed,
 * and none pays for it.
 */
final class ZoneIndex {
  /** The key of the rows that have no position of their own. */
  private static final long UNPLACED = -2;

  private static final int END = -1;

  final PagedTable rows;

  private final ZoneGrid grid;
  private final Locator at;

  /** For each block: its x and y as they were indexed, and then their versions. */
  private final List<Object[]> copies = new ArrayList<>();

  /** The first row of each chain, by the zone's key plus 1. */
  private final LongMap firstRows = new LongMap();

  private int[] next = {};
  private int[] previous = {};
  private int size;

  ZoneIndex(ZoneGrid grid, PagedTable rows) {
    this.grid = grid;
    this.rows = rows;
    at = new Locator(grid.spec);
  }

  /** The rows in some zones or in none, in ascending order. The table must have no gaps. */
  int[] rowsIn(long[] keys) {
    update();
    LongList found = new LongList();
    addChain(UNPLACED, found);
    for (long key : keys) {
      addChain(key, found);
    }
    int[] sorted = new int[found.size()];
    Arrays.setAll(sorted, i -> (int) found.get(i));
    Arrays.sort(sorted);
    return sorted;
  }

  private void addChain(long key, LongList found) {
    for (int row = (int) firstRows.get(key + 1); row != END; row = next[row]) {
      found.add(row);
    }
  }

  private void update() {
    for (; size > rows.size(); size--) {
      Object[] copy = copies.get((size - 1) / PagedTable.PAGE_ROWS);
      unlink(size - 1, keyOf(copy[0], copy[1], PagedTable.indexOf(size - 1)));
    }
    copies.subList(Math.min(rows.usedBlocks(), copies.size()), copies.size()).clear();
    if (next.length < rows.size()) {
      next = Arrays.copyOf(next, rows.size() + rows.size() / 4);
      previous = Arrays.copyOf(previous, next.length);
    }
    for (int number = 0; number < rows.usedBlocks(); number++) {
      update(rows.block(number), number);
    }
    size = rows.size();
  }

  private void update(Block block, int number) {
    if (number == copies.size()) {
      copies.add(new Object[4]);
    }
    Object[] copy = copies.get(number);
    boolean isWritten = copy[2] != block.version(at.xs) || copy[3] != block.version(at.ys);
    copy[2] = block.version(at.xs);
    copy[3] = block.version(at.ys);
    int count = rows.rowsIn(block);
    int known = Math.max(0, Math.min(count, size - block.firstRow));
    if (known == count && !isWritten) {
      return;
    }
    Object xs = block.readable(at.xs);
    Object ys = block.readable(at.ys);
    if (known > 0) {
      relinkMoved(block.firstRow, known, copy, xs, ys);
    }
    for (int index = known; index < count; index++) {
      link(block.firstRow + index, keyOf(xs, ys, index));
    }

    if (known == 0 || Array.getLength(copy[0]) < count) {
      copy[0] = block.copyOfPage(at.xs);
      copy[1] = block.copyOfPage(at.ys);
    } else if (known < count) {
      System.arraycopy(xs, known, copy[0], known, count - known);
      System.arraycopy(ys, known, copy[1], known, count - known);
    }
  }

  private void relinkMoved(int firstRow, int count, Object[] copy, Object xs, Object ys) {
    int nextX = mismatch(copy[0], xs, 0, count);
    int nextY = mismatch(copy[1], ys, 0, count);
    for (int index = Math.min(nextX, nextY); index < count; index = Math.min(nextX, nextY)) {
      long before = keyOf(copy[0], copy[1], index);
      long now = keyOf(xs, ys, index);
      if (now != before) {
        unlink(firstRow + index, before);
        link(firstRow + index, now);
      }
      System.arraycopy(xs, index, copy[0], index, 1);
      System.arraycopy(ys, index, copy[1], index, 1);
      nextX = nextX == index ? mismatch(copy[0], xs, index + 1, count) : nextX;
      nextY = nextY == index ? mismatch(copy[1], ys, index + 1, count) : nextY;
    }
  }

  /** The first index in a range at which two pages differ, or else its end. */
  private static int mismatch(Object one, Object other, int from, int to) {
    int found =
        one instanceof int[] cells
            ? Arrays.mismatch(cells, from, to, (int[]) other, from, to)
            : Arrays.mismatch((double[]) one, from, to, (double[]) other, from, to);
    return found < 0 ? to : from + found;
  }

  private long keyOf(Object xs, Object ys, int index) {
    return at.read(xs, ys, index) ? grid.keyAt(at.x, at.y) : UNPLACED;
  }

  private void link(int row, long key) {
    int first = (int) firstRows.get(key + 1);
    next[row] = first;
    previous[row] = END;
    if (first != END) {
      previous[first] = row;
    }
    firstRows.put(key + 1, row);
  }

  private void unlink(int row, long key) {
    if (next[row] != END) {
      previous[next[row]] = previous[row];
    }
    if (previous[row] != END) {
      next[previous[row]] = next[row];
    } else if (next[row] != END) {
      firstRows.put(key + 1, next[row]);
    } else {
      firstRows.remove(key + 1);
    }
  }
}
