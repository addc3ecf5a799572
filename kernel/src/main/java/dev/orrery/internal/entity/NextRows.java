package dev.orrery.internal.entity;

import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.NextPages;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.List;

/** What the rows of one table will hold when a parallel loop ends. */
public final class NextRows {
  public final Table table;
  private final List<NextPages> byBlock = new ArrayList<>();

  public NextRows(Table table) {
    this.table = table;
    for (int row = 0; row < table.rows.size(); row += PagedTable.PAGE_ROWS) {
      byBlock.add(new NextPages(table.rows.blockOf(row)));
    }
  }

  /** A block through which one thread reads and writes its own rows of those around one. */
  public Block draftAround(int row) {
    return byBlock.get(row / PagedTable.PAGE_ROWS).draft();
  }

  boolean isWritten(Column column) {
    return byBlock.stream().anyMatch(pages -> pages.isWritten(column));
  }

  void install() {
    byBlock.forEach(pages -> pages.install(table.rows));
  }
}
