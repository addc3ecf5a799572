package dev.orrery.internal.snapshot;

import dev.orrery.Box;
import dev.orrery.Changes;
import dev.orrery.Field;
import dev.orrery.Layer;
import dev.orrery.Storage;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares two snapshots of one model, a part at a time, when it is asked. */
record SnapshotChanges(WorldSnapshot before, WorldSnapshot after) implements Changes {
  @Override
  public List<String> addedDimensions() {
    return after.directory.names().stream().filter(name -> !isInBoth(name)).toList();
  }

  @Override
  public List<String> removedDimensions() {
    return before.directory.names().stream().filter(name -> !isInBoth(name)).toList();
  }

  @Override
  public List<EntityChange> entities(String dimension) {
    requireInEither(dimension);
    return new EntityDiff(leaseOf(before, dimension), leaseOf(after, dimension)).entities();
  }

  @Override
  public List<Field> variables(String dimension) {
    DimensionState now = after.state(dimension);
    if (!isInBoth(dimension)) {
      return now.type().variables().fields();
    }
    return new EntityDiff(leaseOf(before, dimension), leaseOf(after, dimension))
        .fields(before.state(dimension).contents().variables, 0, now.contents().variables, 0);
  }

  @Override
  public List<String> keys(String dimension, Storage<?> storage) {
    requireInEither(dimension);
    KeyedRows then = storageOf(before, dimension, storage);
    KeyedRows now = storageOf(after, dimension, storage);
    if (then == null && now == null) {
      throw new IllegalArgumentException(
          "dimension %s has no storage %s of its own"
              .formatted(Names.quote(dimension), Names.quote(storage.name())));
    }
    KeyedRows none = new KeyedRows(Object.class);
    return Objects.requireNonNullElse(now, none)
        .keysThatDifferFrom(Objects.requireNonNullElse(then, none));
  }

  @Override
  public List<String> keys(Storage<?> storage) {
    return after
        .state
        .shared()
        .storage(storage)
        .keysThatDifferFrom(before.state.shared().storage(storage));
  }

  @Override
  public List<Box> cells(String dimension, Layer layer) {
    LayerCells now = after.state(dimension).contents().layer(layer, dimension);
    LayerCells then =
        before.directory.find(dimension) == null
            ? null
            : before.state(dimension).contents().layers.get(now.spec);
    return now.boxesThatDifferFrom(then == null ? new LayerCells(now.spec) : then);
  }

  @Override
  public List<Field> shared() {
    return new EntityDiff(nobody(before), nobody(after))
        .fields(
            before.state.shared().contents.variables,
            0,
            after.state.shared().contents.variables,
            0);
  }

  @Override
  public Map<String, List<String>> scores() {
    return after.state.shared().scoreboard.scoresThatDifferFrom(before.state.shared().scoreboard);
  }

  @Override
  public List<String> teamMembers() {
    return after.state.shared().scoreboard.membersThatDifferFrom(before.state.shared().scoreboard);
  }

  /** In two forks, one ordinal and name may even be of different types. */
  private boolean isInBoth(String name) {
    Directory.Listing then = before.directory.find(name);
    Directory.Listing now = after.directory.find(name);
    return then != null
        && now != null
        && then.ordinal() == now.ordinal()
        && then.type().name().equals(now.type().name());
  }

  private void requireInEither(String dimension) {
    if (before.directory.find(dimension) == null) {
      after.directory.get(dimension);
    }
  }

  private static @Nullable KeyedRows storageOf(
      WorldSnapshot snapshot, String dimension, Storage<?> storage) {
    return snapshot.directory.find(dimension) == null
        ? null
        : snapshot.state(dimension).contents().storages.get(storage);
  }

  private static Lease leaseOf(WorldSnapshot snapshot, String dimension) {
    return snapshot.directory.find(dimension) == null
        ? nobody(snapshot)
        : snapshot.leaseOf(snapshot.state(dimension));
  }

  /** The world's own population is always empty. */
  private static Lease nobody(WorldSnapshot snapshot) {
    return Lease.ofSnapshot(
        snapshot.state.shared().contents.population, Names.WORLD, snapshot.tick());
  }
}
