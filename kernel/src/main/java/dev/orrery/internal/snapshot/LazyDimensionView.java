package dev.orrery.internal.snapshot;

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
import dev.orrery.Storage;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.Leased;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionReader;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.shared.SharedReader;
import dev.orrery.internal.shared.SharedStore;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** Reads a dimension that is elsewhere. It is copied here only if a number will not do. */
final class LazyDimensionView extends SharedReader implements DimensionView, Leased {
  private final WorldReader world;
  private final Directory.Listing listing;

  LazyDimensionView(WorldReader world, Lease lease, SharedStore shared, Directory.Listing listing) {
    super(lease, shared, null);
    this.world = world;
    this.listing = listing;
  }

  @Override
  public String name() {
    return listing.name();
  }

  @Override
  public String type() {
    return listing.type().name();
  }

  @Override
  public int count(Query query) {
    return (int) world.measure(listing.ordinal(), world.countOf(query));
  }

  @Override
  public int pendingJobs() {
    return (int) world.measure(listing.ordinal(), Measure.Of.PENDING_JOBS);
  }

  @Override
  public boolean isAsleep() {
    return world.measure(listing.ordinal(), Measure.Of.ASLEEP) != 0;
  }

  @Override
  public Optional<String> quarantineReason() {
    return listing.quarantined() ? copy().quarantineReason() : Optional.empty();
  }

  @Override
  public <V> Map<String, V> storage(Storage<V> storage) {
    return copy().storage(storage);
  }

  @Override
  public Collection<Entity> all(Query query) {
    return copy().all(query);
  }

  @Override
  public Collection<Entity> shuffled(Query query, RandomStream random) {
    return copy().shuffled(query, random);
  }

  @Override
  public Collection<Entity> sorted(Query query, Field by) {
    return copy().sorted(query, by);
  }

  @Override
  public Collection<Entity> sortedDescending(Query query, Field by) {
    return copy().sortedDescending(query, by);
  }

  @Override
  public Optional<Entity> find(EntityId id) {
    return copy().find(id);
  }

  @Override
  public Fields variables() {
    return copy().variables();
  }

  @Override
  public IntGrid layer(IntLayer layer) {
    return copy().layer(layer);
  }

  @Override
  public DoubleGrid layer(DoubleLayer layer) {
    return copy().layer(layer);
  }

  @Override
  public Lease lease() {
    return copy().lease();
  }

  @Override
  public String toString() {
    return "dimension " + Names.quote(name());
  }

  private DimensionReader copy() {
    return world.readerOf(name());
  }
}
