package dev.orrery.internal.layer;

import dev.orrery.internal.base.Names;
import java.lang.reflect.Array;
import java.util.Arrays;

/** What the cells of a layer are. A double holds any of them exactly, so it stands for all. */
public enum CellType {
  BYTE(byte.class, Byte.BYTES),
  SHORT(short.class, Short.BYTES),
  INT(int.class, Integer.BYTES),
  FLOAT(float.class, Float.BYTES),
  DOUBLE(double.class, Double.BYTES);

  public final int bytes;
  public final Class<?> primitive;

  CellType(Class<?> primitive, int bytes) {
    this.primitive = primitive;
    this.bytes = bytes;
  }

  /** The type of an array's cells. */
  public static CellType of(Object cells) {
    return Arrays.stream(values())
        .filter(type -> type.primitive == cells.getClass().componentType())
        .findFirst()
        .orElseThrow();
  }

  /** The first index from one on at which two arrays of one type and length differ, or -1. */
  static int mismatch(Object one, Object other, int from) {
    int to = Array.getLength(one);
    int found =
        switch (of(one)) {
          case BYTE -> Arrays.mismatch((byte[]) one, from, to, (byte[]) other, from, to);
          case SHORT -> Arrays.mismatch((short[]) one, from, to, (short[]) other, from, to);
          case INT -> Arrays.mismatch((int[]) one, from, to, (int[]) other, from, to);
          case FLOAT -> Arrays.mismatch((float[]) one, from, to, (float[]) other, from, to);
          case DOUBLE -> Arrays.mismatch((double[]) one, from, to, (double[]) other, from, to);
        };
    return found < 0 ? found : from + found;
  }

  public static double get(Object cells, int index) {
    if (cells instanceof byte[] bytes) {
      return bytes[index];
    } else if (cells instanceof short[] shorts) {
      return shorts[index];
    } else if (cells instanceof int[] ints) {
      return ints[index];
    }
    return cells instanceof float[] floats ? floats[index] : ((double[]) cells)[index];
  }

  static int getInt(Object cells, int index) {
    if (cells instanceof byte[] bytes) {
      return bytes[index];
    }
    return cells instanceof short[] shorts ? shorts[index] : ((int[]) cells)[index];
  }

  public static void set(Object cells, int index, double value) {
    if (cells instanceof byte[] bytes) {
      bytes[index] = (byte) value;
    } else if (cells instanceof short[] shorts) {
      shorts[index] = (short) value;
    } else if (cells instanceof int[] ints) {
      ints[index] = (int) value;
    } else if (cells instanceof float[] floats) {
      floats[index] = (float) value;
    } else {
      ((double[]) cells)[index] = value;
    }
  }

  /** Copies a run of cells to an array of any type that holds them, or from doubles to floats. */
  static void copy(Object from, int fromIndex, Object to, int toIndex, int count) {
    if (from.getClass() == to.getClass()) {
      System.arraycopy(from, fromIndex, to, toIndex, count);
    } else if (from instanceof float[] floats && to instanceof double[] doubles) {
      for (int i = 0; i < count; i++) {
        doubles[toIndex + i] = floats[fromIndex + i];
      }
    } else if (from instanceof double[] doubles && to instanceof float[] floats) {
      for (int i = 0; i < count; i++) {
        floats[toIndex + i] = (float) doubles[fromIndex + i];
      }
    } else {
      for (int i = 0; i < count; i++) {
        set(to, toIndex + i, get(from, fromIndex + i));
      }
    }
  }

  /** How many in a run of whole numbers equal a value. */
  static int count(Object cells, int start, int end, int value) {
    int count = 0;
    if (cells instanceof byte[] bytes) {
      for (int i = start; i < end; i++) {
        count += bytes[i] == value ? 1 : 0;
      }
    } else if (cells instanceof short[] shorts) {
      for (int i = start; i < end; i++) {
        count += shorts[i] == value ? 1 : 0;
      }
    } else {
      int[] ints = (int[]) cells;
      for (int i = start; i < end; i++) {
        count += ints[i] == value ? 1 : 0;
      }
    }
    return count;
  }

  /** An array in which every cell has that value. */
  public Object filled(int count, double value) {
    Object cells = Array.newInstance(primitive, count);
    if (Double.doubleToRawLongBits(value) != 0) {
      set(cells, 0, value);
      for (int done = 1; done < count; done *= 2) {
        System.arraycopy(cells, 0, cells, done, Math.min(done, count - done));
      }
    }
    return cells;
  }

  /** Whether the other type holds every value of this one. */
  public boolean fitsInto(CellType other) {
    return compareTo(other) <= 0 && !(this == INT && other == FLOAT);
  }

  /** The value as a cell would hold it. It throws for a whole number that is out of range. */
  public double hold(double value, String layer) {
    if ((this == BYTE && value != (byte) value) || (this == SHORT && value != (short) value)) {
      int limit = 1 << (Byte.SIZE * bytes - 1);
      throw new IllegalArgumentException(
          "layer %s holds %ss, from %s to %s, and not %s"
              .formatted(Names.quote(layer), this, -limit, limit - 1, (long) value));
    }
    return this == FLOAT ? (float) value : value;
  }

  /** The name of the primitive type. */
  @Override
  public String toString() {
    return primitive.getName();
  }
}
