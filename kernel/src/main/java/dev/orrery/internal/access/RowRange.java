package dev.orrery.internal.access;

import dev.orrery.Query;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one block that a loop will visit, linked to those of the next. A loop lists all its
 * ranges before it starts, which is why a new entity waits for the next loop.
 */
final class RowRange {
  static final RowRange NONE = none();

  final EntityTable table;
  final int firstRow;

  /** Null if the block was released, so that a loop holds one such at a time. */
  private @Nullable Block held;

  final int end;
  final @Nullable RowRange next;

  private RowRange(EntityTable table, int number, int end, @Nullable RowRange next) {
    this.table = table;
    firstRow = number * PagedTable.PAGE_ROWS;
    held = table.rows.isReleased(number) ? null : table.rows.block(number);
    this.end = end;
    this.next = next;
  }

  Block block() {
    return held != null ? held : table.rows.blockOf(firstRow);
  }

  /**
   * The block, for a loop that is done with those before. It is itself in that many slice loops.
   */
  Block enter(Lease lease, int sliceLoops) {
    return held != null ? held : readBack(lease, sliceLoops);
  }

  /** A loop that writes every row would otherwise end up with all of them in memory. */
  private Block readBack(Lease lease, int sliceLoops) {
    if (lease.mayWrite() && lease.editor(table).openSliceLoops() == sliceLoops) {
      lease.population.releaseOverBudget(table.rows);
    }
    return block();
  }

  /** The first range of the entities that match, or an empty range if there are none. */
  static RowRange first(Population population, Query query) {
    int[] kinds = population.model.matching(query);
    RowRange first = null;
    for (int i = kinds.length - 1; i >= 0; i--) {
      EntityTable table = population.existingTable(kinds[i]);
      if (table != null) {
        for (int number = table.rows.usedBlocks() - 1; number >= 0; number--) {
          first = new RowRange(table, number, table.rows.rowsIn(number), first);
        }
      }
    }
    return first == null ? NONE : first;
  }

  /**
   * All ranges of the entities that match, in order. They hold their blocks, for use in any order.
   */
  static RowRange[] all(Population population, Query query) {
    RowRange first = first(population, query);
    int count = 0;
    for (RowRange range = first; range != null; range = range.next) {
      count++;
    }
    RowRange[] all = new RowRange[count];
    count = 0;
    for (RowRange range = first; range != null; range = range.next) {
      range.held = range.block();
      all[count++] = range;
    }
    return all;
  }

  private static RowRange none() {
    KindDef kind = new KindDef("nothing", List.of());
    PagedTable rows = new PagedTable(kind.schema());
    rows.append();
    return new RowRange(new EntityTable(0, kind, rows), 0, 0, null);
  }
}
