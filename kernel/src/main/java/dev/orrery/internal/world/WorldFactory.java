package dev.orrery.internal.world;

import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.EventLog;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes a live world, of a model or of a snapshot. */
public final class WorldFactory {
  private WorldFactory() {}

  /** An empty world whose create hooks have yet to run. */
  public static WorldState create(
      Model model, long seed, Parameters parameters, WorldState.Options options) {
    ModelDef def = (ModelDef) Objects.requireNonNull(model, "model");
    SharedStore shared = new SharedStore(def);
    shared.set(parameters);
    WorldState world = new WorldState(seed, true, shared, List.of(), new EventLog(0, 0), options);
    return populate(
        world,
        IntStream.range(0, def.dimensions().size())
            .mapToObj(
                ordinal ->
                    new DimensionEntry(
                        DimensionEntry.Info.fresh(ordinal, def.dimensions().get(ordinal))))
            .toList(),
        ShardRequest.Create::new);
  }

  /** A world that shares all its pages with a snapshot. */
  public static WorldState restore(Snapshot snapshot, WorldState.Options options) {
    WorldSnapshot whole = (WorldSnapshot) Objects.requireNonNull(snapshot, "snapshot");
    FrozenWorld frozen = whole.state;
    return populate(
        withNoDimensions(whole, options),
        frozen.dimensions().values().stream()
            .map(part -> new DimensionEntry(part.state(), part.inbox()))
            .toList(),
        ordinals ->
            new ShardRequest.Adopt(Arrays.stream(ordinals).mapToObj(frozen::state).toList()));
  }

  /** A world with all of a snapshot but its dimensions, which the caller must register. */
  public static WorldState withNoDimensions(WorldSnapshot snapshot, WorldState.Options options) {
    FrozenWorld frozen = snapshot.state;
    EventLog events = new EventLog(frozen.tick(), frozen.nextEvent());
    WorldState world =
        new WorldState(
            snapshot.seed(), false, frozen.shared().thaw(), frozen.orders(), events, options);
    world.startup.restoreFirst(frozen.hostStates());
    return world;
  }

  private static WorldState populate(
      WorldState world,
      List<DimensionEntry> entries,
      Function<int[], ShardRequest<Boolean>> requestFor) {
    SortedMap<Integer, String> names = new TreeMap<>();
    entries.forEach(entry -> names.put(entry.ordinal, entry.name));
    world.live.shards().distribute(names, requestFor);
    entries.forEach(world.live.registry()::add);
    return world;
  }
}
