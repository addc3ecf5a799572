package dev.orrery.internal.entity;

import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.PendingPages;
import java.util.ArrayList;
import java.util.List;

/** What the rows of one table will hold when a parallel loop ends. */
public final class PendingRows {
  public final EntityTable table;
  private final List<PendingPages> byBlock = new ArrayList<>();

  public PendingRows(EntityTable table) {
    this.table = table;
    for (int row = 0; row < table.rows.size(); row += PagedTable.PAGE_ROWS) {
      byBlock.add(new PendingPages(table.rows.blockOf(row)));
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
