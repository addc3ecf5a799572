package dev.orrery.internal.snapshot;

import dev.orrery.Changes;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.shared.SharedStore;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A frozen world, and its seed. */
public final class WorldSnapshot extends WorldReader implements Snapshot {
  public final FrozenWorld state;

  public WorldSnapshot(FrozenWorld state, long seed) {
    super(
        Lease.ofSnapshot(state.shared().contents.population, Names.WORLD, state.tick()),
        seed,
        state.directory(),
        state.shared());
    this.state = state;
  }

  @Override
  public Snapshot withSeed(long seed) {
    return new WorldSnapshot(state, seed);
  }

  @Override
  public Snapshot withParameters(Parameters parameters) {
    SharedStore changed = shared.thaw();
    changed.set(parameters);
    return new WorldSnapshot(state.with(changed.freeze()), seed());
  }

  @Override
  public Changes changesSince(Snapshot earlier) {
    WorldSnapshot before = (WorldSnapshot) Objects.requireNonNull(earlier, "earlier");
    if (before.shared.model() != shared.model()) {
      throw new IllegalArgumentException("cannot compare snapshots of two different Model objects");
    }
    return new SnapshotChanges(before, this);
  }

  @Override
  protected DimensionSource source() {
    return state;
  }

  @Override
  protected String hashOf(@Nullable String dimension) {
    return hashOf(dimension, ordinal -> part(ordinal).inbox(), state.orders());
  }

  private FrozenWorld.Part part(int ordinal) {
    return Objects.requireNonNull(state.dimensions().get(ordinal));
  }

  @Override
  public String toString() {
    return "snapshot of tick " + tick();
  }
}
