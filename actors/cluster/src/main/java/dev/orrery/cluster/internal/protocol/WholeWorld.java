package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Post;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.view.FrozenWorld;
import dev.orrery.internal.view.WorldSnapshot;
import java.util.List;
import java.util.Map;

/** A snapshot, as it travels. */
public record WholeWorld(
    long tick,
    long seed,
    Shared shared,
    List<Post.Order> orders,
    long nextEvent,
    List<FrozenWorld.Part> dimensions) {
  public static WholeWorld of(WorldSnapshot snapshot) {
    FrozenWorld state = snapshot.state;
    return new WholeWorld(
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
