package dev.orrery.internal.page;

/** The type of array that a column's pages are. A block has one page table for each. */
public enum Bank {
  BOOLEAN(boolean.class),
  INT(int.class),
  LONG(long.class),
  FLOAT(float.class),
  DOUBLE(double.class),
  OBJECT(Object.class);

  private final Class<?> cellType;

  Bank(Class<?> cellType) {
    this.cellType = cellType;
  }

  public Object newPage(int rows) {
    return java.lang.reflect.Array.newInstance(cellType, rows);
  }

  Object[] newPageTable(int length) {
    return (Object[]) java.lang.reflect.Array.newInstance(cellType.arrayType(), length);
  }
}
