package dev.orrery.internal.snapshot;

import dev.orrery.Changes;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.Shards.CopyScope;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.DimensionEntry;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A frozen world, and its seed. */
public final class WorldSnapshot extends WorldReader implements Snapshot {
  public final FrozenWorld state;

  /** One dimension, and the messages that wait for it. */
  public record Part(DimensionState state, List<Record> inbox) {
    /** Freezes the dimensions of a shard, whose messages are given by ordinal. */
    public static List<Part> allOf(Shard shard, Map<Integer, List<Record>> inboxes) {
      IntFunction<DimensionState> states = shard.freeze(CopyScope.WHOLE);
      return Arrays.stream(shard.ordinals())
          .mapToObj(
              ordinal -> new Part(states.apply(ordinal), inboxes.getOrDefault(ordinal, List.of())))
          .toList();
    }
  }

  /** A snapshot as a plain value, for a message. It lacks the host's states. */
  public record Serialized(
      long tick,
      long seed,
      SharedStore shared,
      List<Output.CommandCall> orders,
      long nextEvent,
      List<Part> dimensions) {
    public WorldSnapshot unpack() {
      FrozenWorld rest =
          new FrozenWorld(tick, new Directory(), Map.of(), shared, orders, nextEvent, Map.of());
      return new WorldSnapshot(rest.with(dimensions), seed);
    }
  }

  public WorldSnapshot(FrozenWorld state, long seed) {
    super(
        Lease.ofSnapshot(state.shared().contents.population, Names.WORLD, state.tick()),
        seed,
        state.directory(),
        state.shared());
    this.state = state;
  }

  /** The model that a snapshot is of. */
  public static ModelDef modelOf(Snapshot snapshot) {
    return ((WorldSnapshot) Objects.requireNonNull(snapshot, "snapshot")).shared.model();
  }

  public Serialized pack() {
    List<Part> parts = List.copyOf(state.dimensions().values());
    return new Serialized(state.tick(), seed(), shared, state.orders(), state.nextEvent(), parts);
  }

  /** Has a shard adopt the dimensions, and gives what the boundary must know of them. */
  public List<DimensionEntry.Info> loadInto(Shard shard) {
    Collection<Part> parts = state.dimensions().values();
    new ShardRequest.Adopt(parts.stream().map(Part::state).toList()).applyTo(shard);
    return parts.stream().map(part -> new DimensionEntry(part.state, part.inbox).info()).toList();
  }

  /** This snapshot, with none of the host's state. */
  public WorldSnapshot withoutHost() {
    return new WorldSnapshot(state.with(shared, Map.of()), seed());
  }

  @Override
  public Snapshot withSeed(long seed) {
    return new WorldSnapshot(state, seed);
  }

  @Override
  public Snapshot withParameters(Parameters parameters) {
    SharedStore changed = shared.thaw();
    changed.set(parameters);
    return new WorldSnapshot(state.with(changed.freeze(), state.hostStates()), seed());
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

  private Part part(int ordinal) {
    return Objects.requireNonNull(state.dimensions().get(ordinal));
  }

  @Override
  public String toString() {
    return "snapshot of tick " + tick();
  }
}
