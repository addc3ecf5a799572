package dev.orrery.internal.view;

import dev.orrery.Box;
import dev.orrery.EntityId;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.state.Contents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies what views show of the dimensions of one shard, at a boundary. */
public final class ViewCapturer {
  /**
   * What no host has asked for in this many ticks is let go, since no host says that it is gone.
   */
  private static final int IDLE_TICKS = 200;

  private final ModelDef model;
  private final ToIntFunction<Capture.Target> holderOf;
  private final IntFunction<DimensionState> dimensions;
  private final Map<Key, Kept> kept = new HashMap<>();
  private long tick;

  private record Key(long host, Selection selection, int ordinal) {}

  /** What saves time in the next capture of one scene. */
  private static final class Kept {
    final Contents contents;
    final Map<Integer, SquareIndex> indexes = new HashMap<>();
    final Map<Integer, Layout> layouts = new HashMap<>();
    final Map<String, SentPages> layers = new HashMap<>();

    /** How many of the indexes' squares fit along one unit. */
    double perUnit;

    long request;
    long tick;

    Kept(Contents contents) {
      this.contents = contents;
    }
  }

  /**
   * {@code holderOf} gives the ordinal of a target's dimension, or a negative if it is not here.
   */
  public ViewCapturer(
      ModelDef model,
      ToIntFunction<Capture.Target> holderOf,
      IntFunction<DimensionState> dimensions) {
    this.model = model;
    this.holderOf = holderOf;
    this.dimensions = dimensions;
  }

  public void tickStarts() {
    if (++tick % IDLE_TICKS == 0) {
      kept.values().removeIf(each -> tick - each.tick >= IDLE_TICKS);
    }
  }

  public List<Capture.Scene> capture(Capture.Request request) {
    List<Capture.Scene> scenes = new ArrayList<>();
    for (int group = 0; group < request.groups().size(); group++) {
      List<Capture.Target> targets = request.groups().get(group).targets();
      Map<Integer, IntStream.Builder> byOrdinal = new TreeMap<>();
      for (int i = 0; i < targets.size(); i++) {
        int ordinal = holderOf.applyAsInt(targets.get(i));
        if (ordinal >= 0) {
          byOrdinal.computeIfAbsent(ordinal, unused -> IntStream.builder()).add(i);
        }
      }
      for (Map.Entry<Integer, IntStream.Builder> here : byOrdinal.entrySet()) {
        Capture.Scene scene =
            sceneOf(request, group, dimensions.apply(here.getKey()), here.getValue().build());
        if (scene != null) {
          scenes.add(scene);
        }
      }
    }
    return scenes;
  }

  /** Null if none of the targets has a position. */
  private Capture.@Nullable Scene sceneOf(
      Capture.Request request, int number, DimensionState state, IntStream targets) {
    Capture.Group group = request.groups().get(number);
    Contents contents = state.contents();
    SpaceDef space = group.selection().spaceIn(model);
    Extent extent = space == null ? null : new Extent(space, contents);
    List<Area> areas = new ArrayList<>();
    IntStream.Builder owners = IntStream.builder();
    targets.forEach(
        position -> {
          for (Area area : areasOf(group.targets().get(position), contents.population, extent)) {
            areas.add(area);
            owners.add(position);
          }
        });
    if (areas.isEmpty()) {
      return null;
    }
    Key key = new Key(request.host(), group.selection(), contents.ordinal);
    // If the heap runs out on the way, nothing half done is kept.
    Kept last = kept.remove(key);
    Kept known = last != null && last.contents.equals(contents) ? last : new Kept(contents);
    if (known.request != request.base()) {
      known.layers.clear();
    }
    double perUnit = Area.squaresPerUnit(areas);
    if (known.perUnit > 2 * perUnit || perUnit > 2 * known.perUnit) {
      known.perUnit = perUnit;
      known.indexes.clear();
    }
    Squares squares = new Squares(areas, known.perUnit);
    boolean isIndexed = extent == null || index(group.selection(), extent, known);
    Capture.Scene scene =
        new Capture.Scene(
            number,
            state.name(),
            contents.ordinal,
            owners.build().toArray(),
            Area.toBits(areas),
            squares.byArea,
            entitiesIn(squares, group.selection(), isIndexed, known),
            pagesIn(areas, group.selection(), known),
            isIndexed);
    known.request = request.number();
    known.tick = tick;
    kept.put(key, known);
    return scene;
  }

  private static List<Area> areasOf(
      Capture.Target target, Population population, @Nullable Extent extent) {
    EntityId entity = target.entity();
    Box box = target.box();
    if (entity == null) {
      return List.of(Area.of(box));
    }
    long address = population.findAddressable(entity.value());
    return Objects.requireNonNull(extent)
        .around(population, address, target.radius(), Area.of(box));
  }

  private static boolean index(Selection selection, Extent extent, Kept known) {
    boolean isDone = true;
    for (int kind : selection.kinds()) {
      EntityTable table = known.contents.population.existingTable(kind);
      if (table != null) {
        isDone &=
            known
                .indexes
                .computeIfAbsent(kind, unused -> new SquareIndex(table.rows, known.perUnit))
                .update(extent);
      }
    }
    return isDone;
  }

  private List<Capture.Rows> entitiesIn(
      Squares squares, Selection selection, boolean isIndexed, Kept known) {
    Population population = known.contents.population;
    List<Capture.Rows> found = new ArrayList<>();
    for (int kind : selection.kinds()) {
      EntityTable table = population.existingTable(kind);
      if (table == null || !isIndexed) {
        found.add(new Capture.Rows(new int[0], new long[0], null, new int[0]));
        continue;
      }
      SquareIndex index = Objects.requireNonNull(known.indexes.get(kind));
      Layout layout =
          known.layouts.computeIfAbsent(kind, unused -> new Layout(selection, kind, model));
      found.add(
          new RowCopier(population, table, layout, index.rowsIn(squares)).copy(squares.count()));
    }
    return found;
  }

  private static List<Capture.Pages> pagesIn(List<Area> areas, Selection selection, Kept known) {
    List<Capture.Pages> pages = new ArrayList<>();
    for (LayerCells layer : known.contents.layers.layers().values()) {
      String name = layer.spec.name();
      if (selection.layers().contains(name)) {
        pages.add(known.layers.computeIfAbsent(name, unused -> new SentPages()).next(layer, areas));
      }
    }
    return pages;
  }
}
