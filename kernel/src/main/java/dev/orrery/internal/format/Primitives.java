package dev.orrery.internal.format;

import java.nio.ByteBuffer;

/** Copies between a buffer and an array of any primitive type. */
final class Primitives {

  private Primitives() {}

  static int widthOf(Object cells) {
    if (cells instanceof byte[] || cells instanceof boolean[]) {
      return Byte.BYTES;
    } else if (cells instanceof short[] || cells instanceof char[]) {
      return Short.BYTES;
    }
    return cells instanceof int[] || cells instanceof float[] ? Integer.BYTES : Long.BYTES;
  }

  static void put(ByteBuffer buffer, Object cells, int from, int count) {
    int end = buffer.position() + count * widthOf(cells);
    if (cells instanceof boolean[] flags) {
      for (int i = from; i < from + count; i++) {
        buffer.put((byte) (flags[i] ? 1 : 0));
      }
    } else if (cells instanceof byte[] bytes) {
      buffer.put(bytes, from, count);
    } else if (cells instanceof short[] shorts) {
      buffer.asShortBuffer().put(shorts, from, count);
    } else if (cells instanceof char[] chars) {
      buffer.asCharBuffer().put(chars, from, count);
    } else if (cells instanceof int[] ints) {
      buffer.asIntBuffer().put(ints, from, count);
    } else if (cells instanceof long[] longs) {
      buffer.asLongBuffer().put(longs, from, count);
    } else if (cells instanceof float[] floats) {
      buffer.asFloatBuffer().put(floats, from, count);
    } else {
      buffer.asDoubleBuffer().put((double[]) cells, from, count);
    }
    buffer.position(end);
  }

  static void get(ByteBuffer buffer, Object cells, int from, int count) {
    int end = buffer.position() + count * widthOf(cells);
    if (cells instanceof boolean[] flags) {
      for (int i = from; i < from + count; i++) {
        flags[i] = buffer.get() != 0;
      }
    } else if (cells instanceof byte[] bytes) {
      buffer.get(bytes, from, count);
    } else if (cells instanceof short[] shorts) {
      buffer.asShortBuffer().get(shorts, from, count);
    } else if (cells instanceof char[] chars) {
      buffer.asCharBuffer().get(chars, from, count);
    } else if (cells instanceof int[] ints) {
      buffer.asIntBuffer().get(ints, from, count);
    } else if (cells instanceof long[] longs) {
      buffer.asLongBuffer().get(longs, from, count);
    } else if (cells instanceof float[] floats) {
      buffer.asFloatBuffer().get(floats, from, count);
    } else {
      buffer.asDoubleBuffer().get((double[]) cells, from, count);
    }
    buffer.position(end);
  }
}
