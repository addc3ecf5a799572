package dev.orrery.internal.base;

/**
 * Reads cells into the cache, since Java has no instruction to prefetch. A loop has as many misses
 * under way as fit the processor's window of instructions, so each of these does nothing else.
 * Their results mean nothing, and must be stored, or the compiler would drop the reads.
 *
 * <p>An <i>entry</i> is the number of a page, above an index in that page.
 */
public final class Prefetch {
  public static final int INDEX_BITS = 14;
  public static final int INDEX_MASK = (1 << INDEX_BITS) - 1;

  private Prefetch() {}

  /** Reads a range of entries, from an array of primitive pages of one type. */
  public static long cells(Object[] pages, int[] entries, int from, int to) {
    long sum = 0;
    if (pages instanceof double[][] all) {
      for (int i = from; i < to; i++) {
        sum += Double.doubleToRawLongBits(all[entries[i] >>> INDEX_BITS][entries[i] & INDEX_MASK]);
      }
    } else if (pages instanceof int[][] all) {
      for (int i = from; i < to; i++) {
        sum += all[entries[i] >>> INDEX_BITS][entries[i] & INDEX_MASK];
      }
    } else if (pages instanceof long[][] all) {
      for (int i = from; i < to; i++) {
        sum += all[entries[i] >>> INDEX_BITS][entries[i] & INDEX_MASK];
      }
    } else if (pages instanceof float[][] all) {
      for (int i = from; i < to; i++) {
        sum += Float.floatToRawIntBits(all[entries[i] >>> INDEX_BITS][entries[i] & INDEX_MASK]);
      }
    } else if (pages instanceof boolean[][] all) {
      for (int i = from; i < to; i++) {
        sum += all[entries[i] >>> INDEX_BITS][entries[i] & INDEX_MASK] ? 1 : 0;
      }
    }
    return sum;
  }

  /** Reads the cell at each index in the page at the same position. The pages are of one type. */
  public static long cells(Object[] pages, int[] indexes, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      Object page = pages[i];
      if (page instanceof byte[] cells) {
        sum += cells[indexes[i]];
      } else if (page instanceof short[] cells) {
        sum += cells[indexes[i]];
      } else if (page instanceof int[] cells) {
        sum += cells[indexes[i]];
      } else if (page instanceof float[] cells) {
        sum += Float.floatToRawIntBits(cells[indexes[i]]);
      } else {
        sum += Double.doubleToRawLongBits(((double[]) page)[indexes[i]]);
      }
    }
    return sum;
  }

  /** Reads the cells at some indexes plus an offset. */
  public static long cells(byte[] cells, int[] indexes, int offset) {
    int sum = 0;
    for (int index : indexes) {
      sum += cells[index + offset];
    }
    return sum;
  }

  /** Reads the cells at the first {@code count} indexes plus an offset. */
  public static long cells(int[] cells, int[] indexes, int count, int offset) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += cells[indexes[i] + offset];
    }
    return sum;
  }
}
