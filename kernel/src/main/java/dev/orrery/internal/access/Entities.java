package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.page.Block;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A live view of the entities that match a query. Each loop lists them afresh. */
public class Entities extends EntityCollection {
  private final Lease lease;
  private final Query query;

  /** The view under an undo log: a subclass, so that a tick's loops see one iterator class. */
  private static final class InCommand extends Entities {
    InCommand(Lease lease, Query query) {
      super(lease, query);
    }

    @Override
    public Iterator<Entity> iterator() {
      return Handle.Logged.each(super.iterator());
    }
  }

  /** The view for a query. It throws at once if the query does not fit the model. */
  public static Entities of(Lease lease, Query query) {
    return lease.population.undo() == null
        ? new Entities(lease, query)
        : new InCommand(lease, query);
  }

  private Entities(Lease lease, Query query) {
    lease.population.model.matching(query);
    this.lease = lease;
    this.query = query;
  }

  @Override
  public Iterator<Entity> iterator() {
    return new Cursor(lease, firstRange(lease, query));
  }

  private static RowRange firstRange(Lease lease, Query query) {
    lease.checkRead("a loop over entities");
    return RowRange.first(lease.population, query);
  }

  @Override
  public int size() {
    lease.checkRead("a count of entities");
    return lease.population.count(query);
  }

  /**
   * Iterates over row ranges, and skips gaps. It calls none of its own methods on a rare path, so
   * that the JIT compiler can keep it in registers.
   */
  private static final class Cursor implements Iterator<Entity> {
    private final Lease lease;
    private @Nullable RowRange nextRange;
    private EntityTable table;
    private Block block;
    private double[][] doubles;
    private int index;
    private int end;

    Cursor(Lease lease, RowRange first) {
      this.lease = lease;
      nextRange = first.next;
      table = first.table;
      block = first.block();
      doubles = block.doubles;
      end = first.end;
    }

    @Override
    public boolean hasNext() {
      if (!lease.mayRead()) {
        throw lease.misuse("a loop over entities");
      }
      while (true) {
        if (index < end) {
          if (!lease.population.hasGaps() || !table.isGap(block, index)) {
            return true;
          }
          index++;
        } else {
          RowRange next = nextRange;
          if (next == null) {
            return false;
          }
          nextRange = next.next;
          table = next.table;
          block = next.enter(lease, 0);
          doubles = block.doubles;
          index = 0;
          end = next.end;
        }
      }
    }

    @Override
    public Entity next() {
      boolean atEntity = index < end && !(lease.population.hasGaps() && table.isGap(block, index));
      if (!atEntity && !hasNext()) {
        throw new NoSuchElementException();
      }
      return new Handle(lease, table, block, doubles, index++);
    }
  }
}
