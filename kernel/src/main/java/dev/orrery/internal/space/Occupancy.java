package dev.orrery.internal.space;

import dev.orrery.RandomStream;
import dev.orrery.internal.base.LongMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Which cells of a grid hold an entity of any kind: a bit for each, and above the bits a tree that
 * counts them, to find the n-th empty cell.
 */
class Occupancy {
  /** A node of the tree has 2 to the power of this many children. */
  private static final int FAN_BITS = 5;

  /** If one cell in this many is empty, drawing until one is hit is faster than the tree. */
  private static final int CELLS_PER_EMPTY = 8;

  private final int cells;
  private final long[] taken;

  /** How many cells are taken under each node. The first level is just above the words. */
  private final int[][] levels;

  /** How many entities a cell holds beyond its first. Each key is a cell's number plus 1. */
  private final LongMap extraCounts = new LongMap();

  private int empty;

  Occupancy(int cells) {
    this.cells = cells;
    empty = cells;
    taken = new long[(cells + Long.SIZE - 1) / Long.SIZE];
    List<int[]> tree = new ArrayList<>();
    for (int nodes = taken.length; nodes > 1 << FAN_BITS; ) {
      nodes = ((nodes - 1) >> FAN_BITS) + 1;
      tree.add(new int[nodes]);
    }
    levels = tree.toArray(int[][]::new);
  }

  /**
   * The taken cells of a zone or of an unbounded grid, with no memory for the rest. It draws none.
   */
  static final class Sparse extends Occupancy {
    /** Each key is a cell's number plus 1. */
    private final LongMap taken = new LongMap();

    Sparse() {
      super(0);
    }

    @Override
    boolean isTaken(long cell) {
      return taken.get(cell + 1L) != LongMap.ABSENT;
    }

    @Override
    void flip(long cell, int change) {
      if (change > 0) {
        taken.put(cell + 1L, 0);
      } else {
        taken.remove(cell + 1L);
      }
    }
  }

  int countEmpty() {
    return empty;
  }

  boolean isTaken(long cell) {
    return (taken[(int) (cell >>> 6)] & 1L << cell) != 0;
  }

  boolean hasSharedCells() {
    return extraCounts.size() > 0;
  }

  boolean isShared(long cell) {
    return hasSharedCells() && extraCounts.get(cell + 1L) != LongMap.ABSENT;
  }

  void add(long cell) {
    if (isTaken(cell)) {
      extraCounts.put(cell + 1L, Math.max(extraCounts.get(cell + 1L), 0) + 1);
    } else {
      flip(cell, 1);
    }
  }

  void remove(long cell) {
    if (!isShared(cell)) {
      flip(cell, -1);
    } else if (extraCounts.get(cell + 1L) == 1) {
      extraCounts.remove(cell + 1L);
    } else {
      extraCounts.put(cell + 1L, extraCounts.get(cell + 1L) - 1);
    }
  }

  void flip(long cell, int change) {
    int node = (int) (cell >>> 6);
    taken[node] ^= 1L << cell;
    empty -= change;
    for (int[] level : levels) {
      node >>>= FAN_BITS;
      level[node] += change;
    }
  }

  /** Draws an empty cell, which must exist. The draws depend only on which cells are empty. */
  int randomEmpty(RandomStream random) {
    if ((long) empty * CELLS_PER_EMPTY < cells) {
      return emptyCell(random.nextInt(empty));
    }
    int cell = random.nextInt(cells);
    while (isTaken(cell)) {
      cell = random.nextInt(cells);
    }
    return cell;
  }

  /** The empty cell with {@code rank} empty ones before it. The padding is never reached. */
  private int emptyCell(int rank) {
    int left = rank;
    int node = 0;
    for (int level = levels.length - 1; level >= 0; level--) {
      int span = Long.SIZE << (FAN_BITS * (level + 1));
      while (left >= span - levels[level][node]) {
        left -= span - levels[level][node++];
      }
      node <<= FAN_BITS;
    }
    while (left >= Long.bitCount(~taken[node])) {
      left -= Long.bitCount(~taken[node++]);
    }
    long free = ~taken[node];
    for (; left > 0; left--) {
      free &= free - 1;
    }
    return node * Long.SIZE + Long.numberOfTrailingZeros(free);
  }
}
