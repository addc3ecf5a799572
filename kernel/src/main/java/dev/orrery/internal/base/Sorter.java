package dev.orrery.internal.base;

/** A stable sort of values by keys. It keeps its working memory, so that use allocates nothing. */
public final class Sorter {
  private static final int SHORT_RUN = 24;
  private static final long[] NONE = {};

  private long[] spareKeys = NONE;
  private long[] spareValues = NONE;

  /** A key that orders as the number does. The two zeros are equal, and NaN comes last. */
  public static long keyOf(double number) {
    long bits = Double.doubleToLongBits(number + 0.0);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  /** Sorts a range of both arrays, which may be one array. */
  public void sort(long[] keys, long[] values, int from, int to) {
    if (to - from <= SHORT_RUN) {
      insert(keys, values, from, to);
    } else {
      int middle = (from + to) >>> 1;
      sort(keys, values, from, middle);
      sort(keys, values, middle, to);
      merge(keys, values, from, middle, to);
    }
  }

  private static void insert(long[] keys, long[] values, int from, int to) {
    for (int next = from + 1; next < to; next++) {
      long key = keys[next];
      long value = values[next];
      int at = next;
      for (; at > from && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
        values[at] = values[at - 1];
      }
      keys[at] = key;
      values[at] = value;
    }
  }

  private void merge(long[] keys, long[] values, int from, int middle, int to) {
    int count = middle - from;
    if (spareKeys.length < count) {
      spareKeys = new long[count + (count >> 1)];
      spareValues = new long[spareKeys.length];
    }
    System.arraycopy(keys, from, spareKeys, 0, count);
    System.arraycopy(values, from, spareValues, 0, count);
    int left = 0;
    int right = middle;
    for (int at = from; left < count; at++) {
      if (right < to && keys[right] < spareKeys[left]) {
        keys[at] = keys[right];
        values[at] = values[right++];
      } else {
        keys[at] = spareKeys[left];
        values[at] = spareValues[left++];
      }
    }
  }
}
