package dev.orrery.persistence.internal.encode;

import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef.DimensionSpec;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.persistence.internal.pack.FrameAllocator;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.Struct;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Describes a frozen world as the sections of a save, and stores its pages. */
public final class WorldEncoder {
  private static final Struct.Shape WORLD =
      new Struct.Shape("World", "nextEvent", "orders", "removedDimensions", "removedObjectives");
  private static final Struct.Shape LISTING =
      new Struct.Shape("Listing", "name", "ordinal", "type", "index");

  private static final Struct.Shape HOST_STATE = new Struct.Shape("HostState", "name", "value");

  private final FrameAllocator frames;
  private final TableEncoder tables;

  /** One dimension of a save, and where its index is. */
  public record Listing(String name, int ordinal, String type, Blob index) {}

  private WorldEncoder(FrameAllocator frames) {
    this.frames = frames;
    tables = new TableEncoder(Pages.in(frames));
  }

  /** Stores some dimensions, for a save that another will finish. */
  public static List<Listing> encode(
      Collection<FrozenWorld.Part> dimensions, FrameAllocator frames) {
    return dimensions.stream().map(new WorldEncoder(frames)::listing).toList();
  }

  /** The sections of a save of a world, and of any more dimensions that are stored already. */
  public static Map<Section, Blob> encode(
      FrozenWorld world, List<Listing> more, FrameAllocator frames) {
    WorldEncoder encoder = new WorldEncoder(frames);
    Map<Section, Blob> sections = new EnumMap<>(Section.class);
    List<Listing> listings =
        Stream.concat(encode(world.dimensions().values(), frames).stream(), more.stream())
            .sorted(Comparator.comparingInt(Listing::ordinal))
            .toList();
    sections.put(
        Section.DIMENSIONS,
        encoder.index(
            listings.stream()
                .map(each -> LISTING.of(each.name, each.ordinal, each.type, each.index))
                .toList()));
    sections.put(Section.SHARED, encoder.indexOfRecord("Shared", world.shared()::writeTo));
    sections.put(
        Section.HOST,
        encoder.index(
            world.hostStates().entrySet().stream()
                .map(state -> HOST_STATE.of(state.getKey(), state.getValue()))
                .toList()));
    sections.put(
        Section.WORLD,
        frames.fresh(sink -> ValueEncoder.writerTo(sink).write(describe(world, listings))));
    return sections;
  }

  /** A world has once had all that its model declares, so what it lacks of that was removed. */
  private static Struct describe(FrozenWorld world, List<Listing> listings) {
    ModelDef model = world.shared().model();
    return WORLD.of(
        world.nextEvent(),
        world.orders(),
        without(
            model.dimensions().stream().map(DimensionSpec::name),
            listings.stream().map(Listing::name).toList()),
        without(model.shared().objectives().stream(), world.shared().scoreboard.objectives()));
  }

  private static List<String> without(Stream<String> declared, List<String> present) {
    Set<String> kept = Set.copyOf(present);
    return declared.filter(name -> !kept.contains(name)).toList();
  }

  private Blob index(Object value) {
    return frames.index(sink -> ValueEncoder.writerTo(sink).write(value));
  }

  private Blob indexOfRecord(String name, Consumer<Contents.Writer> content) {
    return index(new RecordWriter(tables, false).finish(name, content));
  }

  private Listing listing(FrozenWorld.Part part) {
    DimensionState state = part.state();
    Blob index = indexOfRecord("Dimension", out -> state.writeTo(out, part.inbox()));
    return new Listing(state.name(), state.contents().ordinal, state.type().name(), index);
  }
}
