package dev.orrery.internal.world;

import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.transaction.Remote;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a live world: of nothing, of a snapshot, or of dimensions that others hold. */
public final class WorldFactory {
  private WorldFactory() {}

  /** An empty world whose create hooks have yet to run. */
  public static WorldState create(
      Model model, long seed, Parameters parameters, WorldState.Options options) {
    ModelDef def = (ModelDef) Objects.requireNonNull(model, "model");
    SharedStore shared = new SharedStore(def);
    shared.set(parameters);
    WorldState world =
        new WorldState(seed, true, shared, List.of(), new EventLog(0, 0), options, null);
    for (int ordinal = 0; ordinal < def.dimensions().size(); ordinal++) {
      world.add(DimensionState.founded(def.dimensions().get(ordinal), ordinal, def), List.of());
    }
    return world;
  }

  /** A world that shares all its pages with a snapshot. */
  public static WorldState restore(Snapshot snapshot, WorldState.Options options) {
    WorldSnapshot whole = (WorldSnapshot) Objects.requireNonNull(snapshot, "snapshot");
    FrozenWorld frozen = whole.state;
    WorldState world = withNoDimensions(whole, false, options, null);
    for (FrozenWorld.Part part : frozen.dimensions().values()) {
      world.add(part.image().with(part.image().contents().thaw()), part.inbox());
    }
    world.startup.restoreFirst(frozen.hostStates());
    return world;
  }

  /**
   * A world whose dimensions others hold.
   *
   * @param rest all but the dimensions
   */
  public static WorldState spread(
      WorldSnapshot rest,
      List<DimensionEntry.Info> entries,
      boolean isNew,
      Remote remote,
      WorldState.Options options) {
    WorldState world = withNoDimensions(rest, isNew, options, remote);
    entries.forEach(card -> world.live.registry().add(new DimensionEntry(card)));
    remote.serve(world.live);
    world.coordinator.delegate(remote::travelOf);
    return world;
  }

  private static WorldState withNoDimensions(
      WorldSnapshot snapshot, boolean isNew, WorldState.Options options, @Nullable Remote remote) {
    FrozenWorld frozen = snapshot.state;
    EventLog events = new EventLog(frozen.tick(), frozen.nextEvent());
    return new WorldState(
        snapshot.seed(), isNew, frozen.shared().thaw(), frozen.orders(), events, options, remote);
  }
}
