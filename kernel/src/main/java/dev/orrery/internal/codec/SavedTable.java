package dev.orrery.internal.codec;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.ColumnType;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.page.PagedTable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table as a save describes it. Reading it needs no model. */
final class SavedTable {
  /** The columns of a kind's table that come before its fields: the ids, then the links. */
  static final int OWN_COLUMNS = 2;

  private static final Map<String, ColumnType> TYPES =
      Arrays.stream(ColumnType.values())
          .collect(Collectors.toUnmodifiableMap(ColumnType::toString, type -> type));

  final String name;
  final int rows;
  final List<Struct> columns;
  private final PageReader pages;

  SavedTable(Struct table, PageReader pages) {
    this.pages = pages;
    name = table.text("name");
    rows = table.count("rows");
    columns = table.structs("columns");
    if ((rows > 0 && columns.isEmpty())
        || columns.stream().anyMatch(column -> column.list("pages").size() != pageCount())) {
      throw new MalformedException(
          "has a table of %s rows that its pages do not match".formatted(rows));
    }
  }

  /** A table of variables, which must have one row. */
  static SavedTable ofVariables(Struct table, PageReader pages) {
    SavedTable saved = new SavedTable(table, pages);
    if (saved.rows != 1) {
      throw new MalformedException("has " + saved.rows + " rows of variables");
    }
    return saved;
  }

  static ColumnType typeOf(Struct column) {
    String name = column.text("type");
    ColumnType type = TYPES.get(name);
    if (type == null) {
      throw new MalformedException("has a column of the unknown type " + Names.quote(name));
    }
    return type;
  }

  int pageCount() {
    return (int) ((rows + (PagedTable.PAGE_ROWS - 1L)) / PagedTable.PAGE_ROWS);
  }

  int rowsIn(int page) {
    return Math.min(PagedTable.PAGE_ROWS, rows - page * PagedTable.PAGE_ROWS);
  }

  /** One page of a column: an array of its type, with plain values if that is of objects. */
  Object read(Struct column, int page) {
    Object cells = typeOf(column).arrayType.newPage(rowsIn(page));
    pages.read(column.list("pages").get(page), cells, rowsIn(page));
    return cells;
  }

  /** Reads one page of every column, so that no damage goes unseen. */
  Cursor page(int number) {
    return new Cursor(number, columns);
  }

  /** Reads one page of the ids and links of a kind's table. */
  Cursor ownColumns(int number) {
    return new Cursor(number, columns.subList(0, OWN_COLUMNS));
  }

  /** Visits each row, with only its own page in memory. */
  void forEachRow(Consumer<Cursor> visitor) {
    for (int number = 0; number < pageCount(); number++) {
      for (Cursor at = page(number); at.row < rowsIn(number); at.row++) {
        visitor.accept(at);
      }
    }
  }

  /** One page of some columns, and a row in it. */
  final class Cursor {
    final List<String> names = new ArrayList<>();
    final List<ColumnType> types = new ArrayList<>();
    private final List<Object> arrays = new ArrayList<>();
    int row;

    private Cursor(int page, List<Struct> wanted) {
      for (Struct column : wanted) {
        names.add(column.text("name"));
        types.add(typeOf(column));
        arrays.add(read(column, page));
      }
    }

    /** The array of the first column of that name. A field that has it too comes later. */
    <T> T column(String column, Class<T> type) {
      int index = names.indexOf(column);
      return Struct.as(type, index < 0 ? null : arrays.get(index), column);
    }

    @Nullable Object cell(String column) {
      return Array.get(column(column, Object.class), row);
    }

    @Nullable Object cell(int column) {
      return Array.get(arrays.get(column), row);
    }
  }
}
