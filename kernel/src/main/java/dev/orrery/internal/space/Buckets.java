package dev.orrery.internal.space;

import dev.orrery.internal.base.Hasher;

/**
 * The rows of one table, chained by the cell that they are in. If there are far more cells than
 * rows, cells share buckets by a hash, so that a huge space takes no more memory than a small one.
 *
 * <p>Rows are stored as one more than their number, so that 0 ends a chain.
 */
abstract class Buckets {
  private static final int ALWAYS_DENSE = 4096;
  private static final int DENSE_CELLS_PER_ROW = 16;
  private static final int MAX_BUCKETS = 1 << 30;

  final int[] heads;
  final int[] next;

  /** For the head of a chain, the complement of its bucket. It is 0 for a row that is in none. */
  private final int[] previous;

  private final long multiplier;
  private final int shift;

  /** Leaves room for more rows. With still more it must be built again. */
  Buckets(int rows, long cells) {
    int capacity = (int) Math.min(rows + (rows >> 1) + 16L, Integer.MAX_VALUE - 8);
    next = new int[capacity];
    previous = new int[capacity];
    long most =
        Math.min(MAX_BUCKETS, Math.max(ALWAYS_DENSE, (long) DENSE_CELLS_PER_ROW * capacity));
    boolean dense = cells <= most;
    heads =
        new int
            [(int) (dense ? cells : Math.min(MAX_BUCKETS, 4L * Integer.highestOneBit(capacity)))];
    multiplier = dense ? 1 : Hasher.GOLDEN_GAMMA;
    shift = dense ? 0 : Long.numberOfLeadingZeros(heads.length - 1L);
  }

  /** Whether each cell has the bucket of its own number. */
  final boolean isDense() {
    return shift == 0;
  }

  final boolean hasRoomFor(int row) {
    return row < next.length;
  }

  final int bucketOf(long cell) {
    return (int) ((cell * multiplier) >>> shift);
  }

  final void link(int row, int bucket) {
    int head = heads[bucket];
    next[row] = head;
    previous[row] = ~bucket;
    if (head != 0) {
      previous[head - 1] = row + 1;
    }
    heads[bucket] = row + 1;
  }

  /** Takes a row out of its chain, if it is in one. */
  final void unlink(int row) {
    int before = previous[row];
    if (before == 0) {
      return;
    }
    int after = next[row];
    if (before < 0) {
      heads[~before] = after;
    } else {
      next[before - 1] = after;
    }
    if (after != 0) {
      previous[after - 1] = before;
    }
    previous[row] = 0;
  }
}
