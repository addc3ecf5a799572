package dev.orrery.internal.page;

import java.util.Arrays;

/** The type of array that a column's pages are. A block has one page table for each. */
public enum ArrayType {
  BOOLEAN(boolean.class, 1),
  INT(int.class, 4),
  LONG(long.class, 8),
  FLOAT(float.class, 4),
  DOUBLE(double.class, 8),
  OBJECT(Object.class, 4);

  static final int COUNT = values().length;

  /** A reference is taken to be compressed. */
  final int cellBytes;

  private final Class<?> cellType;

  ArrayType(Class<?> cellType, int cellBytes) {
    this.cellBytes = cellBytes;
    this.cellType = cellType;
  }

  public Object newPage(int rows) {
    return java.lang.reflect.Array.newInstance(cellType, rows);
  }

  public Object[] newPageTable(int length) {
    return (Object[]) java.lang.reflect.Array.newInstance(cellType.arrayType(), length);
  }

  /** A copy of a page with that many rows. Unlike a new page, it is not cleared first. */
  Object copyOf(Object page, int rows) {
    return switch (this) {
      case BOOLEAN -> Arrays.copyOf((boolean[]) page, rows);
      case INT -> Arrays.copyOf((int[]) page, rows);
      case LONG -> Arrays.copyOf((long[]) page, rows);
      case FLOAT -> Arrays.copyOf((float[]) page, rows);
      case DOUBLE -> Arrays.copyOf((double[]) page, rows);
      case OBJECT -> Arrays.copyOf((Object[]) page, rows);
    };
  }
}
