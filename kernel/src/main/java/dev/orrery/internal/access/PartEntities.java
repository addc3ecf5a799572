package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.PendingRows;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** The entities that one part of a parallel loop is given: a range of rows, less its gaps. */
public final class PartEntities extends EntityCollection {
  private static final String WHAT = "a loop over entities";

  private final Lease lease;
  private final EntityTable table;
  private final int start;
  private final int end;

  /** A part is smaller than a page, so it lies in one block or two. */
  private final Block first;

  private final Block last;

  public PartEntities(Lease lease, PendingRows rows, int start, int end) {
    this.lease = lease;
    this.start = start;
    this.end = end;
    table = rows.table;
    first = rows.draftAround(start);
    last = end - first.firstRow > PagedTable.PAGE_ROWS ? rows.draftAround(end - 1) : first;
  }

  private Entity handle(int row) {
    Block block = row < last.firstRow ? first : last;
    return new PartHandle(lease, table, block, row - block.firstRow);
  }

  @Override
  public int size() {
    lease.checkRead(WHAT);
    int size = 0;
    for (int row = start; row < end; row++) {
      size += table.isGap(row) ? 0 : 1;
    }
    return size;
  }

  @Override
  public Iterator<Entity> iterator() {
    lease.checkRead(WHAT);
    return new Cursor(this);
  }

  private static final class Cursor implements Iterator<Entity> {
    private final PartEntities all;
    private int row;

    Cursor(PartEntities all) {
      this.all = all;
      row = all.start;
    }

    @Override
    public boolean hasNext() {
      while (row < all.end && all.table.isGap(row)) {
        row++;
      }
      return row < all.end;
    }

    @Override
    public Entity next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return all.handle(row++);
    }
  }
}
