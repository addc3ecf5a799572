package dev.orrery.persistence.internal.export;

import dev.orrery.persistence.internal.decode.SavedPages;
import dev.orrery.persistence.internal.decode.SavedTable;
import dev.orrery.persistence.internal.encode.ColumnType;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.Struct;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One page of every column of a table. Reading them all means that no damage goes unseen. */
final class TablePage {
  final List<String> names = new ArrayList<>();
  final List<ColumnType> types = new ArrayList<>();
  final int rows;
  private final List<Object> columns = new ArrayList<>();

  TablePage(SavedTable table, int page, PackReader packs) {
    rows = table.rowsIn(page);
    for (Struct column : table.columns()) {
      names.add(column.text("name"));
      types.add(ColumnType.of(column));
      columns.add(table.read(column, page, new SavedPages(packs)));
    }
  }

  /** Visits each row of a table, with only its own page in memory. */
  static void forEachRow(Struct saved, PackReader packs, ObjIntConsumer<TablePage> visitor) {
    SavedTable table = SavedTable.of(saved);
    for (int number = 0; number < table.pageCount(); number++) {
      TablePage page = new TablePage(table, number, packs);
      for (int row = 0; row < page.rows; row++) {
        visitor.accept(page, row);
      }
    }
  }

  /** The array of the first column of that name. A field that has it too comes later. */
  <T> T column(String name, Class<T> type) {
    int index = names.indexOf(name);
    return Struct.as(type, index < 0 ? null : columns.get(index), name);
  }

  @Nullable Object cell(String column, int row) {
    return Array.get(column(column, Object.class), row);
  }

  @Nullable Object cell(int column, int row) {
    return Array.get(columns.get(column), row);
  }
}
