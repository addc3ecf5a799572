package dev.orrery.internal.view;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.page.PagedTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one live table, chained by a hash of the square that each is in. It reads again only
 * the pages of positions that have a new version, so entities that stand still cost nothing.
 */
final class SquareIndex {
  private static final int END = -1;

  /** The hash of a row that is in no chain. Any other is odd. */
  private static final int NONE = 0;

  private static final int WORDS = PagedTable.PAGE_ROWS / Long.SIZE + 1;

  final PagedTable rows;
  final double perUnit;

  /** Those of x and y, for each block in turn. */
  private @Nullable Object[] versions = {};

  private int[] firstRows = {};
  private int shift;
  private int[] hashes = {};
  private int[] next = {};
  private int[] previous = {};
  private int size;

  SquareIndex(PagedTable rows, double perUnit) {
    this.rows = rows;
    this.perUnit = perUnit;
  }

  /** The placed rows in some areas, and a few more that are near, in ascending order. */
  int[] rowsNear(List<Area> areas, Extent extent) {
    update(extent);
    long[][] found = new long[rows.usedBlocks()][];
    if (areas.stream().mapToDouble(area -> area.countSquares(perUnit)).sum() > 8.0 * size) {
      for (int row = 0; row < size; row++) {
        if (hashes[row] != NONE) {
          mark(found, row);
        }
      }
    } else {
      areas.forEach(area -> area.forEachSquare(perUnit, square -> markSquare(found, square)));
    }
    return rowsOf(found);
  }

  private void markSquare(long[][] found, long square) {
    int hash = hashOf(square);
    for (int row = firstRows[hash >>> shift]; row != END; row = next[row]) {
      // If its first row is marked, another area has had this square.
      if (hashes[row] == hash && !mark(found, row)) {
        return;
      }
    }
  }

  private static boolean mark(long[][] found, int row) {
    int number = row / PagedTable.PAGE_ROWS;
    int index = PagedTable.indexOf(row);
    long[] bits = found[number];
    if (bits == null) {
      bits = new long[WORDS];
      found[number] = bits;
    }
    long before = bits[index / Long.SIZE];
    bits[index / Long.SIZE] = before | 1L << index;
    return (before & 1L << index) == 0;
  }

  private static int[] rowsOf(long[][] found) {
    int count = 0;
    for (long[] bits : found) {
      for (int word = 0; bits != null && word < WORDS; word++) {
        count += Long.bitCount(bits[word]);
      }
    }
    int[] marked = new int[count];
    count = 0;
    for (int number = 0; number < found.length; number++) {
      for (int word = 0; found[number] != null && word < WORDS; word++) {
        int first = number * PagedTable.PAGE_ROWS + word * Long.SIZE;
        for (long bits = found[number][word]; bits != 0; bits &= bits - 1) {
          marked[count++] = first + Long.numberOfTrailingZeros(bits);
        }
      }
    }
    return marked;
  }

  private void update(Extent extent) {
    if (rows.size() > hashes.length || firstRows.length == 0) {
      restart(rows.size() + rows.size() / 4 + 16);
    }
    for (; size > rows.size(); size--) {
      move(size - 1, NONE);
    }
    for (int number = 0; number < rows.usedBlocks(); number++) {
      Object ofX = rows.version(number, extent.columns[0]);
      Object ofY = rows.version(number, extent.columns[1]);
      int end = number * PagedTable.PAGE_ROWS + rows.rowsIn(number);
      if (versions[2 * number] != ofX || versions[2 * number + 1] != ofY || end > size) {
        read(number, extent);
        versions[2 * number] = ofX;
        versions[2 * number + 1] = ofY;
      }
    }
    size = rows.size();
  }

  private void restart(int capacity) {
    versions = new Object[2 * (capacity / PagedTable.PAGE_ROWS + 1)];
    shift = Integer.numberOfLeadingZeros(capacity) + 2;
    firstRows = new int[1 << (Integer.SIZE - shift)];
    Arrays.fill(firstRows, END);
    hashes = new int[capacity];
    next = new int[capacity];
    previous = new int[capacity];
    size = 0;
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
      int hash = x >= least ? hashOf(Area.squareAt(x, y, perUnit)) : NONE;
      if (hash != hashes[first + index]) {
        move(first + index, hash);
      }
    }
  }

  static int hashOf(long square) {
    return (int) ((square * Hasher.GOLDEN_GAMMA) >>> Integer.SIZE) | 1;
  }

  private void move(int row, int hash) {
    if (hashes[row] != NONE) {
      if (next[row] != END) {
        previous[next[row]] = previous[row];
      }
      if (previous[row] != END) {
        next[previous[row]] = next[row];
      } else {
        firstRows[hashes[row] >>> shift] = next[row];
      }
    }
    hashes[row] = hash;
    if (hash != NONE) {
      int first = firstRows[hash >>> shift];
      next[row] = first;
      previous[row] = END;
      if (first != END) {
        previous[first] = row;
      }
      firstRows[hash >>> shift] = row;
    }
  }
}
