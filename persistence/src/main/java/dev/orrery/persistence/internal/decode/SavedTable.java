package dev.orrery.persistence.internal.decode;

import dev.orrery.internal.page.PagedTable;
import dev.orrery.persistence.internal.encode.ColumnType;
import dev.orrery.persistence.internal.value.MalformedException;
import dev.orrery.persistence.internal.value.Struct;
import java.util.List;

/** A table as a save describes it. Reading it needs no model. */
public record SavedTable(String name, int rows, List<Struct> columns) {
  /** The columns of a kind's table that come before its fields: the ids, then the links. */
  public static final int OWN_COLUMNS = 2;

  public static SavedTable of(Struct table) {
    SavedTable saved =
        new SavedTable(table.text("name"), table.count("rows"), table.structs("columns"));
    if ((saved.rows > 0 && saved.columns.isEmpty())
        || saved.columns.stream()
            .anyMatch(column -> column.list("pages").size() != saved.pageCount())) {
      throw new MalformedException(
          "has a table of %s rows that its pages do not match".formatted(saved.rows));
    }
    return saved;
  }

  public int pageCount() {
    return (int) ((rows + (PagedTable.PAGE_ROWS - 1L)) / PagedTable.PAGE_ROWS);
  }

  public int rowsIn(int page) {
    return Math.min(PagedTable.PAGE_ROWS, rows - page * PagedTable.PAGE_ROWS);
  }

  /** One page of a column: an array of its type, with plain values if that is of objects. */
  public Object read(Struct column, int page, SavedPages pages) {
    Object cells = ColumnType.of(column).arrayType.newPage(rowsIn(page));
    pages.read(column.list("pages").get(page), cells, rowsIn(page));
    return cells;
  }
}
