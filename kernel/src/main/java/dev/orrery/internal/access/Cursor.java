package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.page.Block;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Walks runs, passing over gaps. It calls none of its own methods on a rare path, so that the JIT
 * compiler can keep it in registers.
 */
final class Cursor implements Iterator<Entity> {
  private final Lease lease;
  private @Nullable RowRange nextRun;
  private EntityTable table;
  private Block block;
  private double[][] doubles;
  private int index;
  private int end;

  Cursor(Lease lease, RowRange first) {
    this.lease = lease;
    nextRun = first.next;
    table = first.table;
    block = first.block;
    doubles = first.block.doubles;
    end = first.end;
  }

  @Override
  public boolean hasNext() {
    if (!lease.mayRead()) {
      throw lease.misuse("a loop over entities");
    }
    while (true) {
      if (index < end) {
        if (!lease.population.hasGaps() || !table.isGap(block.firstRow + index)) {
          return true;
        }
        index++;
      } else {
        RowRange next = nextRun;
        if (next == null) {
          return false;
        }
        nextRun = next.next;
        table = next.table;
        block = next.block;
        doubles = next.block.doubles;
        index = 0;
        end = next.end;
      }
    }
  }

  @Override
  public Entity next() {
    boolean atEntity =
        index < end && !(lease.population.hasGaps() && table.isGap(block.firstRow + index));
    if (!atEntity && !hasNext()) {
      throw new NoSuchElementException();
    }
    return new Handle(lease, table, block, doubles, index++);
  }
}
