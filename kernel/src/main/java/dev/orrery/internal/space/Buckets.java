package dev.orrery.internal.space;

import dev.orrery.internal.base.Hasher;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one table, chained by the cell that they are in. If there are far more cells than
 * rows, cells share buckets by a hash, so that a huge space takes no more memory than a small one.
 *
 * <p>A row's <i>node</i> is one more than its number. Node 0 ends a chain, and takes the writes
 * that would otherwise need a branch.
 */
class Buckets {
  /** With at most this many rows, all nodes or coordinates fit one array with room to grow. */
  static final int MAX_ROWS = 400_000_000;

  private static final int ALWAYS_DENSE = 4096;
  private static final int DENSE_CELLS_PER_ROW = 16;
  private static final int MAX_BUCKETS = 1 << 30;
  private static final int LONGEST_WALK = 16;

  /** How many rows it has room for. With more it must be built again. */
  final int capacity;

  final int buckets;

  /** What follows each node, and after those the first node of each bucket. */
  private final int[] next;

  /** Where in {@link #next} each node stands. It is made when a chain is too long to walk. */
  private int @Nullable [] previous;

  private final long multiplier;
  private final int shift;

  /** Empty buckets, which reuse the arrays of discarded ones if those fit. */
  Buckets(int rows, long cells, @Nullable Buckets recycled) {
    boolean reuses =
        recycled != null && recycled.capacity >= rows && recycled.capacity / 4 <= rows + 16;
    capacity = recycled != null && reuses ? recycled.capacity : capacityFor(rows);
    boolean dense = isDense(capacity, cells);
    buckets = (int) (dense ? cells : Math.min(MAX_BUCKETS, 4L * Integer.highestOneBit(capacity)));
    multiplier = dense ? 1 : Hasher.GOLDEN_GAMMA;
    shift = dense ? 0 : Long.numberOfLeadingZeros(buckets - 1L);
    next = zeros(1 + capacity + buckets, recycled == null ? null : recycled.next);
  }

  static int capacityFor(int rows) {
    return rows + (rows >> 1) + 16;
  }

  /** Whether there are few enough cells for each to have memory of its own. */
  static boolean isDense(int rows, long cells) {
    return cells
        <= Math.min(MAX_BUCKETS, Math.max(ALWAYS_DENSE, (long) DENSE_CELLS_PER_ROW * rows));
  }

  static int[] zeros(int length, int @Nullable [] unused) {
    if (unused == null || unused.length != length) {
      return new int[length];
    }
    Arrays.fill(unused, 0);
    return unused;
  }

  /** Whether each cell has the bucket of its own number. */
  final boolean isDense() {
    return shift == 0;
  }

  final int bucketOf(long cell) {
    return (int) ((cell * multiplier) >>> shift);
  }

  final int firstNode(int bucket) {
    return next[1 + capacity + bucket];
  }

  final int nodeAfter(int node) {
    return next[node];
  }

  /** Replaces each of some buckets by its first node, in a loop that overlaps the misses. */
  final void toFirstNodes(int[] some) {
    for (int i = 0; i < some.length; i++) {
      some[i] = next[1 + capacity + some[i]];
    }
  }

  /** Replaces each of the first {@code count} nodes by the one after it, likewise. */
  final void toNextNodes(int[] nodes, int count) {
    for (int i = 0; i < count; i++) {
      nodes[i] = next[nodes[i]];
    }
  }

  /**
   * Drops the ends of chains from the first {@code count} nodes with their tags, and counts the
   * rest.
   */
  static int dropEnds(int[] nodes, int[] tags, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int node = nodes[i];
      tags[kept] = tags[i];
      nodes[kept] = node;
      kept += -node >>> (Integer.SIZE - 1);
    }
    return kept;
  }

  final void link(int row, int bucket) {
    int head = 1 + capacity + bucket;
    int first = next[head];
    next[row + 1] = first;
    next[head] = row + 1;
    if (previous != null) {
      previous[first] = row + 1;
      previous[row + 1] = head;
    }
  }

  /** Takes a row out of the chain of a bucket, which it must be in. */
  final void unlink(int row, int bucket) {
    int before = 1 + capacity + bucket;
    for (int steps = 0; previous == null && next[before] != row + 1; steps++) {
      before = next[before];
      if (steps == LONGEST_WALK) {
        previous = invert();
      }
    }
    int after = next[row + 1];
    if (previous != null) {
      before = previous[row + 1];
      previous[after] = before;
    }
    next[before] = after;
    next[row + 1] = 0;
  }

  private int[] invert() {
    int[] places = new int[1 + capacity];
    for (int place = 1; place < next.length; place++) {
      places[next[place]] = place;
    }
    return places;
  }
}
