package dev.orrery.internal.snapshot;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.entity.Spaces;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.shard.Shards.CopyScope;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.WorldSnapshot.Part;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.DimensionRegistry;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * All the state of a world at a boundary, apart from its seed. None of it ever changes.
 *
 * @param dimensions by ordinal
 * @param orders the dimensions' commands that wait for the end of the next tick
 * @param nextEvent the sequence that the next event of this tick gets. It is not hashed: a command
 *     that fails takes one, and leaves no trace in the world.
 * @param hostStates the stored form of each, by name. They are not hashed either.
 */
public record FrozenWorld(
    long tick,
    Directory directory,
    Map<Integer, Part> dimensions,
    SharedStore shared,
    List<Output.CommandCall> orders,
    long nextEvent,
    Map<String, Object> hostStates)
    implements DimensionSource {
  /** Freezes a live world. */
  public static FrozenWorld of(
      LiveWorld live, long tick, Map<String, Object> hostStates, CopyScope scope) {
    IntFunction<DimensionState> frozen = live.shards().freeze(scope);
    Map<Integer, Part> dimensions = new LinkedHashMap<>();
    for (DimensionEntry entry : live.registry().entries()) {
      dimensions.put(entry.ordinal, new Part(frozen.apply(entry.ordinal), entry.messages()));
    }
    return new FrozenWorld(
        tick,
        live.registry().directory.freeze(),
        dimensions,
        live.world().shared().freeze(),
        List.copyOf(live.outputs().waitingOrders()),
        live.outputs().events.nextSequence(),
        hostStates);
  }

  /** Freezes all but the dimensions. */
  public static FrozenWorld restOf(LiveWorld live, long tick) {
    return new FrozenWorld(
        tick,
        new Directory(),
        Map.of(),
        live.world().shared().freeze(),
        List.copyOf(live.outputs().waitingOrders()),
        live.outputs().events.nextSequence(),
        Map.of());
  }

  /** This world, with these dimensions in place of its own. */
  public FrozenWorld with(List<Part> parts) {
    DimensionRegistry registry = new DimensionRegistry();
    Map<Integer, Part> byOrdinal = new LinkedHashMap<>();
    for (Part part : parts) {
      byOrdinal.put(part.state().contents().ordinal, part);
      registry.add(new DimensionEntry(part.state(), part.inbox()));
    }
    return new FrozenWorld(
        tick, registry.directory.freeze(), byOrdinal, shared, orders, nextEvent, hostStates);
  }

  @Override
  public DimensionState state(int ordinal) {
    return Objects.requireNonNull(dimensions.get(ordinal)).state();
  }

  @Override
  public long total(Measure measure) {
    return dimensions.values().stream().mapToLong(part -> measure.of(part.state())).sum();
  }

  FrozenWorld with(SharedStore other, Map<String, Object> ofHost) {
    return new FrozenWorld(tick, directory, dimensions, other, orders, nextEvent, ofHost);
  }

  /** What was saved that the model's parameters and spaces no longer allow, if anything. */
  public Optional<String> misfit() {
    String where = "";
    try {
      shared.parameters();
      for (Part part : dimensions.values()) {
        where = "in dimension " + Names.quote(part.state().name()) + ", ";
        for (SpaceDef space : shared.model().spaces()) {
          Spaces.stateOf(space, part.state().contents().population).checkLoaded();
        }
      }
      return Optional.empty();
    } catch (IllegalArgumentException | IllegalStateException e) {
      return Optional.of(where + e.getMessage());
    }
  }
}
