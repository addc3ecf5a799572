package dev.orrery.internal.page;

import java.util.Arrays;
import java.util.List;

/** The columns of a table. It is immutable, and shared by every table of its sort. */
public final class Schema {
  final Column[] columns;
  final int rowBytes;

  // Most columns are of these three types, and a row is copied with no test of the type for each.
  final Column[] ints;
  final Column[] longs;
  final Column[] doubles;
  final Column[] others;
  final Column[] objects;

  /** One row that holds every initial value. */
  final Block template;

  /** Page tables with no pages. Blocks share the ones that have no room for any either. */
  private final Object[][] blankPageTables = new Object[ArrayType.values().length][];

  public Schema(List<Column> columns) {
    this.columns = columns.toArray(Column[]::new);
    ints = of(ArrayType.INT);
    longs = of(ArrayType.LONG);
    doubles = of(ArrayType.DOUBLE);
    others = of(ArrayType.BOOLEAN, ArrayType.FLOAT, ArrayType.OBJECT);
    objects = of(ArrayType.OBJECT);
    rowBytes = columns.stream().mapToInt(column -> column.arrayType().cellBytes).sum();
    for (ArrayType type : ArrayType.values()) {
      int length =
          columns.stream()
              .filter(c -> c.arrayType() == type)
              .mapToInt(c -> c.index() + 2)
              .max()
              .orElse(0);
      blankPageTables[type.ordinal()] = type.newPageTable(length);
    }
    template = new Block(this.columns, blankPageTables, 0, 1);
    for (Column column : columns) {
      java.lang.reflect.Array.set(template.writable(column), 0, column.initial());
    }
  }

  private Column[] of(ArrayType... banks) {
    return Arrays.stream(columns)
        .filter(column -> List.of(banks).contains(column.arrayType()))
        .toArray(Column[]::new);
  }

  public List<Column> columns() {
    return List.of(columns);
  }

  int positionOf(Column column) {
    int position = 0;
    while (columns[position].index() != column.index()
        || columns[position].arrayType() != column.arrayType()) {
      position++;
    }
    return position;
  }

  Block blockOver(int firstRow, PageVersion[] released) {
    return new Block(columns, blankPageTables, firstRow, released);
  }

  Block newBlock(int firstRow, int capacity) {
    return new Block(columns, blankPageTables, firstRow, capacity);
  }
}
