package dev.orrery.internal.view;

import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.ReleasedBlocks;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one live table, chained by a hash of the square that each is in. It reads again only
 * the pages of positions that have a new version, so entities that stand still cost nothing.
 */
final class SquareIndex {
  private static final int END = -1;

  private static final int NONE = Squares.NONE;

  /** If one row in so many is near, a pass over all is quicker than the chains. */
  private static final int DENSE = 8;

  /** A new index reads so many blocks at each boundary, so that it holds up no tick for long. */
  private static final int BLOCKS_AT_A_TIME = 4;

  private final PagedTable rows;
  private final double perUnit;

  /** Those of x and y, for each block in turn. */
  private @Nullable Object[] versions = {};

  /** The first row of each chain, by its hash. */
  private final LongMap firstRows = new LongMap();

  private int[] hashes = {};
  private int[] next = {};
  private int[] previous = {};
  private int size;

  private long[] found = {};
  private int lastCount;
  private boolean isBuilt;

  /** How many captures in a row have lacked rows. */
  private int tries;

  /**
   * Rows with their squares. It is good until the index is next asked.
   *
   * @param squaresOnDisk those that lack rows which are being read back
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Found(long[] entries, int count, int[] squaresOnDisk) {
    int rowAt(int position) {
      return (int) (entries[position] >>> Integer.SIZE);
    }

    int squareAt(int position) {
      return (int) entries[position];
    }
  }

  SquareIndex(PagedTable rows, double perUnit) {
    this.rows = rows;
    this.perUnit = perUnit;
  }

  /** The placed rows in some squares, in ascending order. It must be up to date. */
  Found rowsIn(Squares squares) {
    int count = 0;
    if (squares.takesAll || lastCount > size / DENSE) {
      found = found.length > size ? found : new long[hashes.length + 1];
      for (int row = 0; row < size; row++) {
        int number = squares.numberOf(hashes[row]);
        found[count] = (long) row << Integer.SIZE | number;
        count += number != 0 || (squares.takesAll && hashes[row] != NONE) ? 1 : 0;
      }
    } else {
      for (int number = 1; number < squares.count(); number++) {
        for (int row = (int) firstRows.get(squares.hashOf(number)); row != END; row = next[row]) {
          found = count < found.length ? found : Arrays.copyOf(found, 2 * count + 16);
          found[count++] = (long) row << Integer.SIZE | number;
        }
      }
      Arrays.sort(found, 0, count);
    }
    lastCount = count;
    ReleasedBlocks released = rows.released();
    return released != null && released.hasAny() && tries++ < Capture.MAX_TRIES
        ? withoutThoseOnDisk(released, count)
        : whole(count);
  }

  private Found whole(int count) {
    tries = 0;
    return new Found(found, count, new int[0]);
  }

  private Found withoutThoseOnDisk(ReleasedBlocks released, int count) {
    BitSet waiting = new BitSet();
    int kept = 0;
    boolean isOnDisk = false;
    for (int i = 0, last = -1; i < count; i++) {
      int number = (int) (found[i] >>> Integer.SIZE) / PagedTable.PAGE_ROWS;
      if (number != last) {
        last = number;
        isOnDisk = released.isOnDisk(number);
        if (isOnDisk) {
          released.readAhead(number);
        }
      }
      if (isOnDisk) {
        waiting.set((int) found[i]);
      } else {
        found[kept++] = found[i];
      }
    }
    return kept == count ? whole(count) : new Found(found, kept, waiting.stream().toArray());
  }

  /**
   * Catches up with the table, or with some more of it if it is new, and says whether it is done.
   */
  boolean update(Extent extent) {
    if (rows.size() > hashes.length) {
      grow(rows.size() + rows.size() / 4 + 16);
    }
    for (; size > rows.size(); size--) {
      move(size - 1, NONE);
    }
    int blocks =
        isBuilt
            ? rows.usedBlocks()
            : Math.min(rows.usedBlocks(), size / PagedTable.PAGE_ROWS + BLOCKS_AT_A_TIME);
    for (int number = 0; number < blocks; number++) {
      Object ofX = rows.version(number, extent.columns[0]);
      Object ofY = rows.version(number, extent.columns[1]);
      int end = number * PagedTable.PAGE_ROWS + rows.rowsIn(number);
      if (versions[2 * number] != ofX || versions[2 * number + 1] != ofY || end > size) {
        read(number, extent);
        versions[2 * number] = ofX;
        versions[2 * number + 1] = ofY;
      }
    }
    isBuilt = blocks == rows.usedBlocks();
    size = isBuilt ? rows.size() : blocks * PagedTable.PAGE_ROWS;
    return isBuilt;
  }

  private void grow(int capacity) {
    versions = Arrays.copyOf(versions, 2 * (capacity / PagedTable.PAGE_ROWS + 1));
    hashes = Arrays.copyOf(hashes, capacity);
    next = Arrays.copyOf(next, capacity);
    previous = Arrays.copyOf(previous, capacity);
  }

  private void read(int number, Extent extent) {
    int first = number * PagedTable.PAGE_ROWS;
    Object xs = rows.page(number, extent.columns[0]);
    Object ys = rows.page(number, extent.columns[1]);
    double least = extent.origins[0];
    boolean isGrid = extent.isGrid;
    for (int index = 0, end = rows.rowsIn(number); index < end; index++) {
      double x = isGrid ? ((int[]) xs)[index] : ((double[]) xs)[index];
      double y = isGrid ? ((int[]) ys)[index] : ((double[]) ys)[index];
      int hash = x >= least ? Squares.hashAt(x, y, perUnit) : NONE;
      if (hash != hashes[first + index]) {
        move(first + index, hash);
      }
    }
  }

  private void move(int row, int hash) {
    if (hashes[row] != NONE) {
      if (next[row] != END) {
        previous[next[row]] = previous[row];
      }
      if (previous[row] != END) {
        next[previous[row]] = next[row];
      } else if (next[row] != END) {
        firstRows.put(hashes[row], next[row]);
      } else {
        firstRows.remove(hashes[row]);
      }
    }
    hashes[row] = hash;
    if (hash != NONE) {
      int first = (int) firstRows.get(hash);
      next[row] = first;
      previous[row] = END;
      if (first != END) {
        previous[first] = row;
      }
      firstRows.put(hash, row);
    }
  }
}
