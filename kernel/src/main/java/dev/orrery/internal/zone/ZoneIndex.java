package dev.orrery.internal.zone;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.page.PageVersion;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.ReleasedBlocks;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

  private final List<Positions> indexed = new ArrayList<>();

  /** The first row of each chain, by the zone's key plus 1. */
  private final LongMap firstRows = new LongMap();

  private int[] next = {};
  private int[] previous = {};
  private int size;

  /** The blocks in which {@link #rowsIn} has found any row, since this was cleared. */
  final BitSet blocksInUse = new BitSet();

  /** The positions of one block, as they were indexed. */
  private final class Positions {
    final Coordinates xs = new Coordinates();
    final Coordinates ys = new Coordinates();
  }

  private final class Coordinates {
    @Nullable Object version;

    /** Null while the version is that of a released page, which holds them. */
    @Nullable Object copy;

    Object cells() {
      if (copy == null) {
        Object page = ((PageVersion) Objects.requireNonNull(version)).peek();
        copy = at.xs.arrayType().copyOf(page, PagedTable.PAGE_ROWS);
      }
      return copy;
    }

    /** Notes a page whose first {@code known} cells are in the copy already. */
    void take(Object page, Object itsVersion, int known, int count) {
      if (known == 0 || Array.getLength(cells()) < count) {
        copy = at.xs.arrayType().copyOf(page, Array.getLength(page));
      } else {
        System.arraycopy(page, known, cells(), known, count - known);
      }
      version = itsVersion;
    }
  }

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
    for (int row : sorted) {
      blocksInUse.set(row / PagedTable.PAGE_ROWS);
    }
    return sorted;
  }

  /** Starts to read back the blocks that had rows in some zones when it was last asked for any. */
  void readAhead(ReleasedBlocks released, long[] keys) {
    LongList found = new LongList();
    Arrays.stream(keys).forEach(key -> addChain(key, found));
    BitSet blocks = new BitSet();
    for (int i = 0; i < found.size(); i++) {
      blocks.set((int) found.get(i) / PagedTable.PAGE_ROWS);
    }
    blocks.stream().forEach(released::readAhead);
  }

  private void addChain(long key, LongList found) {
    for (int row = (int) firstRows.get(key + 1); row != END; row = next[row]) {
      found.add(row);
    }
  }

  private void update() {
    for (; size > rows.size(); size--) {
      Positions last = indexed.get((size - 1) / PagedTable.PAGE_ROWS);
      unlink(size - 1, keyOf(last.xs.cells(), last.ys.cells(), PagedTable.indexOf(size - 1)));
    }
    indexed.subList(Math.min(rows.usedBlocks(), indexed.size()), indexed.size()).clear();
    if (next.length < rows.size()) {
      next = Arrays.copyOf(next, rows.size() + rows.size() / 4);
      previous = Arrays.copyOf(previous, next.length);
    }
    for (int number = 0; number < rows.usedBlocks(); number++) {
      update(number);
    }
    size = rows.size();
  }

  private void update(int number) {
    if (number == indexed.size()) {
      indexed.add(new Positions());
    }
    Positions seen = indexed.get(number);
    int firstRow = number * PagedTable.PAGE_ROWS;
    int count = rows.rowsIn(number);
    int known = Math.max(0, Math.min(count, size - firstRow));
    Object versionOfX = rows.version(number, at.xs);
    Object versionOfY = rows.version(number, at.ys);
    if (known < count || seen.xs.version != versionOfX || seen.ys.version != versionOfY) {
      Object xs = rows.page(number, at.xs);
      Object ys = rows.page(number, at.ys);
      if (known > 0) {
        relinkMoved(firstRow, known, new Object[] {seen.xs.cells(), seen.ys.cells()}, xs, ys);
      }
      for (int index = known; index < count; index++) {
        link(firstRow + index, keyOf(xs, ys, index));
      }
      seen.xs.take(xs, versionOfX, known, count);
      seen.ys.take(ys, versionOfY, known, count);
    }
    if (rows.isReleased(number)) {
      seen.xs.copy = null;
      seen.ys.copy = null;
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
