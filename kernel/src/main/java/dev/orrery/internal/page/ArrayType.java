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

  /** Copies cells between two pages, by two lists of their indexes. */
  void copyCells(Object from, int[] fromAt, Object to, int[] toAt) {
    int end = fromAt.length;
    switch (this) {
      case BOOLEAN -> {
        for (int i = 0; i < end; i++) ((boolean[]) to)[toAt[i]] = ((boolean[]) from)[fromAt[i]];
      }
      case INT -> {
        for (int i = 0; i < end; i++) ((int[]) to)[toAt[i]] = ((int[]) from)[fromAt[i]];
      }
      case LONG -> {
        for (int i = 0; i < end; i++) ((long[]) to)[toAt[i]] = ((long[]) from)[fromAt[i]];
      }
      case FLOAT -> {
        for (int i = 0; i < end; i++) ((float[]) to)[toAt[i]] = ((float[]) from)[fromAt[i]];
      }
      case DOUBLE -> {
        for (int i = 0; i < end; i++) ((double[]) to)[toAt[i]] = ((double[]) from)[fromAt[i]];
      }
      case OBJECT -> {
        for (int i = 0; i < end; i++) ((Object[]) to)[toAt[i]] = ((Object[]) from)[fromAt[i]];
      }
    }
  }

  /** Whether a page starts with the numbers, or the very objects, of a range of another array. */
  boolean hasSameCells(Object page, Object other, int from, int count) {
    int to = from + count;
    return switch (this) {
      case BOOLEAN -> Arrays.equals((boolean[]) page, 0, count, (boolean[]) other, from, to);
      case INT -> Arrays.equals((int[]) page, 0, count, (int[]) other, from, to);
      case LONG -> Arrays.equals((long[]) page, 0, count, (long[]) other, from, to);
      case FLOAT -> Arrays.equals((float[]) page, 0, count, (float[]) other, from, to);
      case DOUBLE -> Arrays.equals((double[]) page, 0, count, (double[]) other, from, to);
      case OBJECT ->
          Arrays.equals(
              (Object[]) page, 0, count, (Object[]) other, from, to, (a, b) -> a == b ? 0 : 1);
    };
  }

  /** A copy of a page with that many rows. Unlike a new page, it is not cleared first. */
  public Object copyOf(Object page, int rows) {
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
