package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.internal.state.Contents;
import java.util.Iterator;

/** A live view of a zone's own entities that match a query. Each loop lists them afresh. */
public final class ZoneEntities extends EntityCollection {
  private final Lease lease;
  private final Contents contents;
  private final Query query;

  /** It throws at once if the query does not fit the model. */
  public ZoneEntities(Lease lease, Contents contents, Query query) {
    lease.population.model.matching(query);
    this.lease = lease;
    this.contents = contents;
    this.query = query;
  }

  @Override
  public Iterator<Entity> iterator() {
    return OrderedEntities.asStored(lease, contents, query).iterator();
  }

  @Override
  public int size() {
    return OrderedEntities.asStored(lease, contents, query).size();
  }
}
