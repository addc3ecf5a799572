package dev.orrery.internal.dimension;

import dev.orrery.DimensionView;
import dev.orrery.DoubleGrid;
import dev.orrery.DoubleLayer;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.internal.access.Entities;
import dev.orrery.internal.access.GridView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.Leased;
import dev.orrery.internal.access.OrderedEntities;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.shared.SharedReader;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.shared.WriteBuffer;
import dev.orrery.internal.state.Storages;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one dimension under a lease. */
public class DimensionReader extends SharedReader implements DimensionView, Leased {
  static final String WHAT = "a dimension";

  final DimensionState state;

  public DimensionReader(
      Lease lease, DimensionState state, SharedStore shared, @Nullable WriteBuffer buffer) {
    super(lease, shared, buffer);
    this.state = state;
  }

  @Override
  protected final Storages ownStorages() {
    return state.contents().storages;
  }

  @Override
  public final String name() {
    return state.name();
  }

  @Override
  public final String type() {
    return state.type().name();
  }

  @Override
  public Collection<Entity> all(Query query) {
    lease.checkRead(WHAT);
    return Entities.of(lease, query);
  }

  @Override
  public final Collection<Entity> shuffled(Query query, RandomStream random) {
    lease.checkRead(WHAT);
    return OrderedEntities.shuffled(
        lease, state.contents(), query, Objects.requireNonNull(random, "random"));
  }

  @Override
  public final Collection<Entity> sorted(Query query, Field by) {
    lease.checkRead(WHAT);
    return OrderedEntities.sorted(lease, state.contents(), query, by, false);
  }

  @Override
  public final Collection<Entity> sortedDescending(Query query, Field by) {
    lease.checkRead(WHAT);
    return OrderedEntities.sorted(lease, state.contents(), query, by, true);
  }

  @Override
  public final Lease lease() {
    return lease;
  }

  @Override
  public int count(Query query) {
    lease.checkRead(WHAT);
    return lease.population.count(query);
  }

  @Override
  public Optional<Entity> find(EntityId id) {
    lease.checkRead(WHAT);
    long address = lease.population.find(id.value());
    return address == RowAddress.NOWHERE ? Optional.empty() : Optional.of(lease.handle(address));
  }

  @Override
  public Fields variables() {
    lease.checkRead(WHAT);
    return lease.variables(state.contents().variables);
  }

  @Override
  public final IntGrid layer(IntLayer layer) {
    lease.checkRead(WHAT);
    return new GridView.OfInts(lease, state.contents().layer(layer, name()));
  }

  @Override
  public final DoubleGrid layer(DoubleLayer layer) {
    lease.checkRead(WHAT);
    return new GridView.OfDoubles(lease, state.contents().layer(layer, name()));
  }

  @Override
  public int pendingJobs() {
    lease.checkRead(WHAT);
    return state.contents().jobs.pending();
  }

  @Override
  public final boolean isAsleep() {
    lease.checkRead(WHAT);
    return state.contents().asleep;
  }

  @Override
  public final Optional<String> quarantineReason() {
    return Optional.ofNullable(state.quarantine());
  }

  @Override
  public final String toString() {
    return "dimension " + Names.quote(name());
  }
}
