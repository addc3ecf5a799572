package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.Query;
import java.util.Iterator;

/** The entities that match a query, as they are whenever a loop over them starts. */
public class Entities extends LiveEntities {
  private final Lease lease;
  private final Query query;

  /** A class of its own, so that the loops of ticks meet only one sort of iterator. */
  private static final class InCommand extends Entities {
    InCommand(Lease lease, Query query) {
      super(lease, query);
    }

    @Override
    public Iterator<Entity> iterator() {
      return LoggedHandle.each(super.iterator());
    }
  }

  /** Throws now, and not at the first loop, if the query does not fit the model. */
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
    return new Cursor(lease, firstRun(lease, query));
  }

  private static RowRange firstRun(Lease lease, Query query) {
    lease.checkRead("a loop over entities");
    return RowRange.first(lease.population, query);
  }

  @Override
  public int size() {
    lease.checkRead("a count of entities");
    return lease.population.count(query);
  }
}
