package dev.orrery.internal.page;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The rows of a table as they were before a command first changed each. */
final class RowLog {
  private final PagedTable table;
  private final int sizeBefore;
  private final PagedTable copies;

  /** The row that each copy is of. */
  private final LongList rows = new LongList();

  /** Has one more than each of those rows as a key. */
  private @Nullable LongMap saved;

  RowLog(PagedTable table, PagedTable copies) {
    this.table = table;
    this.copies = copies;
    sizeBefore = table.size();
  }

  void save(int row) {
    if (row < sizeBefore && (saved == null || saved.get(row + 1L) == LongMap.ABSENT)) {
      // A stack overflow may leave a copy with no row, which the next one replaces.
      if (copies.size() == rows.size()) {
        copies.append();
      }
      copies.copyCells(rows.size(), table.blockOf(row), PagedTable.indexOf(row));
      rows.add(row);
      saved = saved == null ? new LongMap() : saved;
      saved.put(row + 1L, 0);
    }
  }

  void rollBack(IntConsumer before, IntConsumer after) {
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i) < table.size()) {
        before.accept((int) rows.get(i));
      }
    }
    while (table.size() > sizeBefore) {
      before.accept(table.size() - 1);
      table.swapRemove(table.size() - 1);
    }
    while (table.size() < sizeBefore) {
      table.append();
    }
    for (int i = 0; i < rows.size(); i++) {
      table.copyCells((int) rows.get(i), copies.blockOf(i), PagedTable.indexOf(i));
      after.accept((int) rows.get(i));
    }
  }
}
