package dev.orrery.internal.access;

import dev.orrery.Entity;
import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * Walks runs, passing over gaps. It calls none of its own methods on a rare path, so that the JIT
 * compiler can keep it in registers.
 */
final class Cursor implements Iterator<Entity> {
  private final Lease lease;
  private Run run;
  private double[][] doubles;
  private int index;
  private int end;

  Cursor(Lease lease, Run first) {
    this.lease = lease;
    run = first;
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
        if (!lease.population.hasGaps() || !run.table.isGap(run.block.firstRow + index)) {
          return true;
        }
        index++;
      } else {
        Run next = run.next;
        if (next == null) {
          return false;
        }
        run = next;
        doubles = next.block.doubles;
        index = 0;
        end = next.end;
      }
    }
  }

  @Override
  public Entity next() {
    boolean atEntity =
        index < end && !(lease.population.hasGaps() && run.table.isGap(run.block.firstRow + index));
    if (!atEntity && !hasNext()) {
      throw new NoSuchElementException();
    }
    return new Handle(lease, run.table, run.block, doubles, index++);
  }
}
