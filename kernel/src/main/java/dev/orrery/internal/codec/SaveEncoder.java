package dev.orrery.internal.codec;

import dev.orrery.Query;
import dev.orrery.Snapshot;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef.DimensionSpec;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.state.StateWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Describes frozen worlds as the sections of saves, and stores their pages. It remembers where each
 * page went, so that a later save can share it. One thread at a time may use it.
 */
public final class SaveEncoder {
  private static final Struct.Shape WORLD =
      new Struct.Shape("World", "nextEvent", "orders", "removedDimensions", "removedObjectives");
  private static final Struct.Shape LISTING =
      new Struct.Shape("Listing", "name", "ordinal", "type", "index");
  private static final Struct.Shape HOST_STATE = new Struct.Shape("HostState", "name", "value");

  final KnownPages known = new KnownPages();

  /** The parts of a save that its manifest names. Each is one value. */
  public enum Section {
    /** What waits for the next tick. It is always written afresh, so every save has a pack. */
    WORLD,
    SHARED,
    DIMENSIONS,
    HOST;

    /** The version of each section that this code writes, and the highest that it reads. */
    public static final int VERSION = 1;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Where the frames of one save go. */
  public interface FrameSink {
    /** Stores the first {@code size} bytes as a new frame. */
    Frame add(byte[] content, int size);

    /** Whether the save may use a frame that was stored before. */
    boolean isUsable(Frame frame);
  }

  /** One dimension of a save, and where its index is. */
  public record Listing(String name, int ordinal, String type, Blob index) {}

  /**
   * What has been stored.
   *
   * @param entities those in the dimensions that this encoder has stored
   * @param frames all that it needs, new or shared
   */
  public record Encoded(
      Map<Section, Blob> sections, List<Listing> dimensions, long entities, Set<Frame> frames) {}

  /** The version of the model that a save of a snapshot is of. */
  public static int modelVersionOf(Snapshot snapshot) {
    return ((WorldSnapshot) snapshot).state.shared().model().version();
  }

  /** Stores some dimensions and no section, for a save that another will finish. */
  public Encoded encode(Collection<WorldSnapshot.Part> dimensions, FrameSink sink) {
    return encode(dimensions, new PageWriter(known, sink));
  }

  /** Stores a world, and lists with its dimensions any more that are stored already. */
  public Encoded encode(Snapshot snapshot, List<Listing> more, FrameSink sink) {
    FrozenWorld world = ((WorldSnapshot) snapshot).state;
    PageWriter pages = new PageWriter(known, sink);
    Encoded own = encode(world.dimensions().values(), pages);
    List<Listing> listings = new ArrayList<>(own.dimensions);
    listings.addAll(more);
    listings.sort(Comparator.comparingInt(Listing::ordinal));
    List<Struct> listed = new ArrayList<>();
    listings.forEach(
        each -> listed.add(LISTING.of(each.name, each.ordinal, each.type, each.index)));
    List<Struct> hostStates = new ArrayList<>();
    world.hostStates().forEach((name, value) -> hostStates.add(HOST_STATE.of(name, value)));

    Map<Section, Blob> sections = new EnumMap<>(Section.class);
    sections.put(Section.DIMENSIONS, pages.index(listed, false));
    sections.put(Section.SHARED, index("Shared", world.shared()::writeTo, pages));
    sections.put(Section.HOST, pages.index(hostStates, false));
    sections.put(Section.WORLD, pages.index(describe(world, listings), true));
    return new Encoded(sections, listings, own.entities, pages.used);
  }

  private static Encoded encode(Collection<WorldSnapshot.Part> dimensions, PageWriter pages) {
    List<Listing> listings = new ArrayList<>();
    long entities = 0;
    for (WorldSnapshot.Part part : dimensions) {
      DimensionState state = part.state();
      Blob index = index("Dimension", out -> state.writeTo(out, part.inbox()), pages);
      listings.add(new Listing(state.name(), state.contents().ordinal, state.type().name(), index));
      entities += state.contents().population.count(Query.EVERYTHING);
    }
    return new Encoded(Map.of(), listings, entities, pages.used);
  }

  /** Forgets the indexes that a save has no use for. */
  public void keepIndexesOf(Encoded save) {
    known.keepDigestsOf(save.frames);
  }

  private static Blob index(String name, Consumer<StateWriter> content, PageWriter pages) {
    return pages.index(new StateEncoder(pages::page, false).record(name, content), false);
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
}
