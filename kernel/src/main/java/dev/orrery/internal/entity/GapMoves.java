package dev.orrery.internal.entity;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.page.PagedTable;
import java.util.Arrays;

/**
 * Closes the gaps of a table block by block, with the very result of {@link EntityTable#closeGap}
 * for each in turn. Gaps open in any order, and following that order in a paged table could read
 * and write a whole block for each.
 */
final class GapMoves {
  private final EntityTable table;

  /** For each gap that has been filled, plus 1: the row that its entity is still in. */
  private final LongMap sources = new LongMap();

  /** Told of each entity that is in its new row. */
  interface Listener {
    void moved(int from, int to);
  }

  GapMoves(EntityTable table) {
    this.table = table;
  }

  /**
   * @param gaps the addresses of all its gaps among others, in the order in which they opened
   * @param betweenBlocks runs when it is done with a block, for now
   */
  void close(LongList gaps, Listener listener, Runnable betweenBlocks) {
    int size = table.livingCount();
    int block = -1;
    for (long move : plan(gaps, size)) {
      int to = (int) move;
      if (to / PagedTable.PAGE_ROWS != block) {
        block = to / PagedTable.PAGE_ROWS;
        betweenBlocks.run();
      }
      table.rows.copyRow(sourceOf(to), to);
      listener.moved(sourceOf(to), to);
    }
    while (table.rows.size() > size) {
      table.rows.swapRemove(table.rows.size() - 1);
    }
  }

  /** The rows to fill, in order. Above each is the number of the block that it is filled from. */
  private long[] plan(LongList gaps, int finalSize) {
    LongList moves = new LongList();
    int size = table.rows.size();
    for (int i = 0; i < gaps.size(); i++) {
      if (RowAddress.table(gaps.get(i)) == table.number) {
        while (size > 0 && table.isGap(size - 1)) {
          table.forgetGap(--size);
        }
        int gap = RowAddress.row(gaps.get(i));
        if (gap < size) {
          table.forgetGap(gap);
          int source = sourceOf(--size);
          sources.put(gap + 1L, source);
          if (gap < finalSize) {
            moves.add((long) (source / PagedTable.PAGE_ROWS) << Integer.SIZE | gap);
          }
        }
      }
    }
    long[] sorted = moves.toArray();
    Arrays.sort(sorted);
    return sorted;
  }

  private int sourceOf(int row) {
    long source = sources.get(row + 1L);
    return source == LongMap.ABSENT ? row : (int) source;
  }
}
