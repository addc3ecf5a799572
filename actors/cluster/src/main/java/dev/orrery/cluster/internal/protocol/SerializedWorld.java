package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import java.util.List;
import java.util.Map;

/** A snapshot, as it travels. */
public record SerializedWorld(
    long tick,
    long seed,
    SharedStore shared,
    List<Output.CommandCall> orders,
    long nextEvent,
    List<FrozenWorld.Part> dimensions) {
  public static SerializedWorld of(WorldSnapshot snapshot) {
    FrozenWorld state = snapshot.state;
    return new SerializedWorld(
        state.tick(),
        snapshot.seed(),
        state.shared(),
        state.orders(),
        state.nextEvent(),
        List.copyOf(state.dimensions().values()));
  }

  public WorldSnapshot snapshot() {
    FrozenWorld rest =
        new FrozenWorld(tick, new Directory(), Map.of(), shared, orders, nextEvent, Map.of());
    return new WorldSnapshot(rest.with(dimensions), seed);
  }
}
