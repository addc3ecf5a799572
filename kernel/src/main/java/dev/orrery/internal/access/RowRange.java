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
  final Block block;
  final int end;
  final @Nullable RowRange next;

  private RowRange(EntityTable table, Block block, int end, @Nullable RowRange next) {
    this.table = table;
    this.block = block;
    this.end = end;
    this.next = next;
  }

  /** The first range of the entities that match, or an empty range if there are none. */
  static RowRange first(Population population, Query query) {
    int[] kinds = population.model.matching(query);
    RowRange first = null;
    for (int i = kinds.length - 1; i >= 0; i--) {
      EntityTable table = population.existingTable(kinds[i]);
      if (table != null) {
        for (int size = table.rows.size(); size > 0; size = first.block.firstRow) {
          Block block = table.rows.blockOf(size - 1);
          first = new RowRange(table, block, size - block.firstRow, first);
        }
      }
    }
    return first == null ? NONE : first;
  }

  /** All ranges of the entities that match, in order. */
  static RowRange[] all(Population population, Query query) {
    RowRange first = first(population, query);
    int count = 0;
    for (RowRange range = first; range != null; range = range.next) {
      count++;
    }
    RowRange[] all = new RowRange[count];
    count = 0;
    for (RowRange range = first; range != null; range = range.next) {
      all[count++] = range;
    }
    return all;
  }

  private static RowRange none() {
    KindDef kind = new KindDef("nothing", List.of());
    PagedTable rows = new PagedTable(kind.schema());
    rows.append();
    return new RowRange(new EntityTable(0, kind, rows), rows.blockOf(0), 0, null);
  }
}
