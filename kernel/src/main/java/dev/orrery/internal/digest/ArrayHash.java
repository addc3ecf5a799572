package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;

/**
 * Hashes the first cells of an array of primitives, with every NaN as one value. Cells are packed
 * into words, which go in turn to four lanes that a processor works out side by side. Each step is
 * a bijection of its lane and of its word, so a change to one cell always changes the hash.
 */
final class ArrayHash {
  private static final long SPREAD = 0xbf58476d1ce4e5b9L;
  private static final int LANES = 4;

  private ArrayHash() {}

  static long of(Object array, int count, long seed) {
    if (array instanceof double[] || array instanceof long[]) {
      return ofWide(array, count, seed);
    } else if (array instanceof int[] || array instanceof float[]) {
      return ofNarrow(array, count, seed);
    } else if (array instanceof boolean[] booleans) {
      return ofBooleans(booleans, count, seed);
    }
    // No column is of bytes, shorts or characters. Only an answer to the host can be.
    long lane = seed;
    for (int i = 0; i < count; i++) {
      lane =
          step(
              lane,
              array instanceof byte[] bytes
                  ? bytes[i]
                  : array instanceof short[] shorts ? shorts[i] : ((char[]) array)[i]);
    }
    return finish(count, lane, 0, 0, 0);
  }

  private static long ofWide(Object cells, int count, long seed) {
    long a = seed;
    long b = seed;
    long c = seed;
    long d = seed;
    int i = 0;
    for (int end = count - count % LANES; i < end; i += LANES) {
      a = step(a, wide(cells, i));
      b = step(b, wide(cells, i + 1));
      c = step(c, wide(cells, i + 2));
      d = step(d, wide(cells, i + 3));
    }
    for (; i < count; i++) {
      a = step(a, wide(cells, i));
    }
    return finish(count, a, b, c, d);
  }

  private static long ofNarrow(Object cells, int count, long seed) {
    long a = seed;
    long b = seed;
    long c = seed;
    long d = seed;
    int i = 0;
    for (int end = count - count % (2 * LANES); i < end; i += 2 * LANES) {
      a = step(a, pair(cells, i));
      b = step(b, pair(cells, i + 2));
      c = step(c, pair(cells, i + 4));
      d = step(d, pair(cells, i + 6));
    }
    for (; i < count; i++) {
      a = step(a, narrow(cells, i));
    }
    return finish(count, a, b, c, d);
  }

  /** A word holds 64 booleans, so one lane keeps up. */
  private static long ofBooleans(boolean[] cells, int count, long seed) {
    long lane = seed;
    for (int start = 0; start < count; start += Long.SIZE) {
      long word = 0;
      for (int i = start, end = start + Math.min(Long.SIZE, count - start); i < end; i++) {
        word = 2 * word + (cells[i] ? 1 : 0);
      }
      lane = step(lane, word);
    }
    return finish(count, lane, 0, 0, 0);
  }

  /** The bits of a double or a long. The compiler takes the test of the type out of the loop. */
  private static long wide(Object cells, int index) {
    return cells instanceof double[] doubles
        ? Double.doubleToLongBits(doubles[index])
        : ((long[]) cells)[index];
  }

  /** The bits of a float or an int. */
  private static int narrow(Object cells, int index) {
    return cells instanceof float[] floats
        ? Float.floatToIntBits(floats[index])
        : ((int[]) cells)[index];
  }

  private static long pair(Object cells, int first) {
    return ((long) narrow(cells, first) << Integer.SIZE) + narrow(cells, first + 1);
  }

  /** A product moves bits only upwards, so the rotation brings the high ones down again. */
  private static long step(long lane, long word) {
    return Long.rotateLeft(lane + word * SPREAD, 31) * Hasher.GOLDEN_GAMMA;
  }

  private static long finish(int count, long a, long b, long c, long d) {
    return new Hasher().add(count).add(a).add(b).add(c).add(d).value();
  }
}
