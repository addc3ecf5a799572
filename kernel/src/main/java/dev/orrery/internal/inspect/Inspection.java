package dev.orrery.internal.inspect;

import dev.orrery.Box;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Fields;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.probe.Probe.ZoneMap;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.space.GridDef;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.world.WorldState;
import dev.orrery.internal.zone.ZoneSurvey;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot without its layers, and what a tool needs of it that the public API does not give.
 * Values come in their stored forms, so that no codec of the model's runs on the tool's threads.
 * Any thread may read it.
 */
public final class Inspection {
  private final WorldSnapshot world;

  /**
   * A list, a map or a storage, which may be too long to copy.
   *
   * @param elements those of a map or a storage are its entries
   */
  public record Elements(int size, Iterator<?> elements) {}

  /** An entity, with its fields by name. */
  public record StoredEntity(Entity entity, Map<String, @Nullable Object> fields) {}

  /**
   * A grid or a continuous space, as one dimension has it.
   *
   * @param coordinates the names of the fields of a position, each with its size in {@code sizes}
   * @param sizes empty for an unbounded grid
   * @param origin the least value of each coordinate, or empty if all start at 0
   * @param single whether it is a grid with one member for each cell at most
   */
  public record SpaceShape(
      List<String> coordinates,
      List<Double> sizes,
      List<Double> origin,
      boolean grid,
      boolean single) {
    public boolean isUnbounded() {
      return sizes.isEmpty();
    }

    /** The least value of the coordinate with that index. */
    public double min(int axis) {
      return origin.isEmpty() ? 0 : origin.get(axis);
    }
  }

  /** One layer of one dimension, as it was at a boundary. */
  public record FrozenLayer(LayerCells cells) {
    public Box bounds() {
      return cells.spec.bounds();
    }

    public double blank() {
      return cells.spec.blank();
    }

    /** Every page, blank or not, by z, then y, then x. */
    public List<Page> pages() {
      return cells.pages().stream()
          .map(page -> new Page(cells, page.box(), page.cellsInMemory()))
          .toList();
    }

    public long bytesNotSharedWith(FrozenLayer other) {
      return cells.bytesNotSharedWith(other.cells);
    }
  }

  /** One page of a {@link FrozenLayer}. One that is on disk has no cells, and is never read. */
  public record Page(LayerCells layer, Box box, @Nullable Object cells) {
    public boolean isOnDisk() {
      return cells == null;
    }

    /** The highest cell of a column that is neither blank nor above {@code highest}, or NaN. */
    public float top(int x, int y, int highest) {
      for (long z = Math.min(box().maxZ(), highest); cells != null && z >= box().minZ(); z--) {
        double value = layer.get(cells, x, y, (int) z);
        if (!layer.spec.isBlank(value)) {
          return (float) value;
        }
      }
      return Float.NaN;
    }
  }

  /** The zones of one dimension, as they were at a boundary. */
  public static final class FrozenZones {
    public final long tick;
    private final @Nullable ZoneSurvey survey;
    private @Nullable ZoneMap map;

    private FrozenZones(long tick, @Nullable ZoneSurvey survey, @Nullable ZoneMap map) {
      this.tick = tick;
      this.survey = survey;
      this.map = map;
    }

    /**
     * The first call may go through all zones and pages, so it is not for the clock. Its answer is
     * kept, since the pages that leave memory later do not belong to this tick.
     */
    public synchronized ZoneMap map() {
      if (map == null) {
        map = survey == null ? ZoneMap.NONE : survey.map();
      }
      return map;
    }

    public long bytesCopiedSince(FrozenZones earlier) {
      return survey == null || earlier.survey == null ? 0 : survey.bytesCopiedSince(earlier.survey);
    }
  }

  /** Freezes a live world, which must be at a boundary. */
  public Inspection(WorldState live) {
    world = live.picture();
  }

  /** Freezes one layer of a live world at a boundary, which is blank if the dimension is gone. */
  public static FrozenLayer freezeLayer(WorldState live, int ordinal, Layer layer) {
    LayerSpec spec = ((LayerDef) layer).spec();
    return new FrozenLayer(
        live.stateOf(ordinal)
            .map(state -> state.contents().layers.get(spec))
            .map(LayerCells::share)
            .orElseGet(() -> new LayerCells(spec)));
  }

  /** Freezes the zones of a live world's dimension at a boundary. It has none if it is gone. */
  public static FrozenZones freezeZones(WorldState world, int ordinal) {
    Shards shards = world.live.shards();
    if (shards instanceof Shard here) {
      return new FrozenZones(world.finishedTick(), here.surveyZones(ordinal).orElse(null), null);
    }
    boolean isGone = world.live.registry().find(ordinal) == null;
    return new FrozenZones(
        world.finishedTick(),
        null,
        isGone ? ZoneMap.NONE : shards.ask(ordinal, new ShardRequest.MapZones(ordinal)));
  }

  /** At most the first {@code count} bytes of a value that is stored as bytes. */
  public static byte[] headOf(Object stored, int count) {
    return ((Bytes) stored).head(count);
  }

  public WorldView view() {
    return world;
  }

  public List<Kind> kinds() {
    return model().kinds();
  }

  public boolean hasSpaces() {
    return !model().spaces().isEmpty();
  }

  /** The memory in its pages, which the live world copies as it writes to them. */
  public long bytes() {
    return shared().contents.bytes()
        + world.state.dimensions().values().stream()
            .mapToLong(part -> part.state().contents().bytes())
            .sum();
  }

  public OptionalInt ordinalOf(String dimension) {
    Directory.Listing listing = world.state.directory().find(dimension);
    return listing == null ? OptionalInt.empty() : OptionalInt.of(listing.ordinal());
  }

  public List<String> layersOf(String dimension) {
    return typeOf(dimension).layers().stream().map(LayerSpec::name).toList();
  }

  public Layer layer(String dimension, String name) {
    return typeOf(dimension).layer(name);
  }

  public boolean hasZones(String dimension) {
    return typeOf(dimension).zones() != null;
  }

  /** Whether pages of a dimension's layers may be on disk. */
  public boolean isPaged(String dimension) {
    return typeOf(dimension).hasKeepers();
  }

  private TypeDef typeOf(String dimension) {
    return world.state.directory().get(dimension).type();
  }

  /** The spaces with positions whose kinds are in a dimension. A kind that has died out counts. */
  public List<SpaceShape> spacesOf(String dimension) {
    Population population = contentsOf(dimension).population;
    Fields variables = world.dimension(dimension).variables();
    List<SpaceDef> present =
        IntStream.range(0, model().kindCount())
            .filter(kind -> population.existingTable(kind) != null)
            .boxed()
            .flatMap(kind -> model().kind(kind).spaces().stream())
            .toList();
    return model().spaces().stream()
        .filter(space -> !space.hasEdges() && present.contains(space))
        .map(
            space ->
                new SpaceShape(
                    space.parts().stream().map(FieldDef::name).toList(),
                    space.variables().stream()
                        .limit(space.parts().size())
                        .map(size -> sizeOf(variables, size))
                        .toList(),
                    space.origin().stream().map(min -> variables.get((DoubleField) min)).toList(),
                    space instanceof GridDef,
                    space.hasOnePerCell()))
        .toList();
  }

  private static double sizeOf(Fields variables, FieldDef size) {
    return size instanceof IntField cells
        ? variables.get(cells)
        : variables.get((DoubleField) size);
  }

  /** The entity at an index of {@link DimensionView#all} for its kind. */
  public StoredEntity entityAt(String dimension, Kind kind, int index) {
    Population population = contentsOf(dimension).population;
    long address = RowAddress.of(model().numberOf(kind), index);
    return new StoredEntity(
        Lease.ofSnapshot(population, dimension, world.tick()).handle(address),
        fieldsOf(population, population.tableAt(address), index));
  }

  /** A dimension's variables by name, or with null the shared values. */
  public Map<String, @Nullable Object> variablesOf(@Nullable String dimension) {
    Contents contents = contentsOf(dimension);
    return fieldsOf(contents.population, contents.variables, 0);
  }

  /**
   * A dimension's storages by name, or with null the shared ones. Their entries are in no order.
   */
  public Map<String, Elements> storagesOf(@Nullable String dimension) {
    Map<String, Elements> storages = new LinkedHashMap<>();
    contentsOf(dimension)
        .storages
        .tables()
        .forEach(
            (name, rows) ->
                storages.put(
                    name,
                    new Elements(
                        rows.size(),
                        IntStream.range(0, rows.size())
                            .mapToObj(row -> Map.entry(rows.keyAt(row), rows.valueAt(row)))
                            .iterator())));
    return storages;
  }

  /** Gives each member of a team and its team, in one pass and in no order. */
  public void forEachTeamMember(BiConsumer<String, String> action) {
    KeyedRows rows = shared().scoreboard.teamByHolder;
    for (int row = 0; row < rows.size(); row++) {
      action.accept(rows.keyAt(row), (String) rows.valueAt(row));
    }
  }

  /** A list or a map is {@link Elements}, and a reference is an id, or null if it is dead. */
  private static Map<String, @Nullable Object> fieldsOf(
      Population population, EntityTable table, int row) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (FieldDef field : table.kind.fieldDefs()) {
      Function<@Nullable Object, @Nullable Object> shown =
          stored ->
              field.holdsRefs() && stored instanceof Long ref
                  ? idOf(population.idBehind(ref))
                  : stored;
      Object cell = table.cell(field, row);
      if (field instanceof FieldDef.OfList) {
        fields.put(field.name(), elementsOf(StoredList.of(cell).items, shown));
      } else if (field instanceof FieldDef.OfMap) {
        fields.put(
            field.name(),
            elementsOf(
                StoredMap.of(cell).entries.entrySet(),
                entry ->
                    new AbstractMap.SimpleImmutableEntry<Object, @Nullable Object>(
                        entry.getKey(), shown.apply(entry.getValue()))));
      } else {
        fields.put(field.name(), shown.apply(cell));
      }
    }
    return fields;
  }

  private static <T> Elements elementsOf(
      Collection<T> all, Function<? super T, @Nullable Object> shown) {
    return new Elements(all.size(), all.stream().map(shown).iterator());
  }

  private static @Nullable EntityId idOf(long id) {
    return id == 0 ? null : new EntityId(id);
  }

  private Contents contentsOf(@Nullable String dimension) {
    return dimension == null
        ? shared().contents
        : world.state.state(world.state.directory().get(dimension).ordinal()).contents();
  }

  private SharedStore shared() {
    return world.state.shared();
  }

  private ModelDef model() {
    return shared().model();
  }
}
