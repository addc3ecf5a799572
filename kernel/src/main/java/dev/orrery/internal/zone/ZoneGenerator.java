package dev.orrery.internal.zone;

import dev.orrery.Box;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.entity.Generator;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.Boxes;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.state.Contents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generates each zone of an unbounded grid just before something first uses it. So no hook can tell
 * that a zone has not always been there, and no generation can overwrite what a hook has written.
 *
 * <p>The dimension's state lists the generated zones, as "x,y" in zones from the origin. Their size
 * is kept there too, and stays when the model's changes, or a new zone could overlap an old one.
 */
public final class ZoneGenerator implements Generator {
  /** One use of a space or a layer may touch this many zones. */
  private static final int MAX_ZONES = 1 << 16;

  /** What this many zones write is held in memory at once. */
  private static final int BATCH = 64;

  private static final String SIZE = "size";

  /**
   * Generated entities and timers take their ids from here on. They would otherwise shift those of
   * a start hook, which must get the same ones when it runs again on land that exists by then.
   */
  private static final long FIRST_ID = Ids.MAX_NUMBER / 8 * 7;

  /** No hook may start beyond this count of the dimension's own ids. None can use up the gap. */
  private static final long MOST_OWN_IDS = Ids.MAX_NUMBER / 4 * 3;

  private final ZoneSpec spec;
  private final Contents contents;
  private final KeyedRows generated;
  private @Nullable Hook hook;
  private @Nullable ZoneGrid grid;

  /** The keys, plus 1, of zones that the running hook has found generated. */
  private @Nullable LongMap known;

  /** The hook that is running, for the zones that it comes to. */
  public record Hook(Lease lease, ParallelFor parallelFor, Stage.Work<?> generation) {}

  public ZoneGenerator(ZoneSpec spec, Contents contents) {
    this.spec = spec;
    this.contents = contents;
    generated = contents.generatedZones();
  }

  /** Notes the hook that starts, or with null that none runs. It gives the one before. */
  public @Nullable Hook serve(@Nullable Hook next) {
    if (next != null
        && Math.max(contents.counters.entities, contents.counters.timers) > MOST_OWN_IDS) {
      throw new IllegalStateException("this dimension has used all its " + MOST_OWN_IDS + " ids");
    }
    Hook before = hook;
    hook = next;
    // Between hooks a generation may be undone.
    known = null;
    return before;
  }

  @Override
  public SpaceDef space() {
    return spec.space();
  }

  @Override
  public boolean hasGenerated(int x, int y) {
    return isListed(grid().keyAt(x, y));
  }

  @Override
  public Box require(Box box) {
    if (hook == null) {
      return Box.SPACE;
    }
    requireAll(List.of(box));
    long size = (long) grid().spec.size();
    return new Box(
        toInt(box.minX() - Math.floorMod(box.minX(), size)),
        toInt(box.minY() - Math.floorMod(box.minY(), size)),
        Integer.MIN_VALUE,
        toInt(box.maxX() - Math.floorMod(box.maxX(), size) + size - 1),
        toInt(box.maxY() - Math.floorMod(box.maxY(), size) + size - 1),
        Integer.MAX_VALUE);
  }

  @Override
  public List<Box> generatedPartsOf(Box box) {
    if (hook == null) {
      return List.of(box);
    }
    prepare(hook);
    List<Box> parts = new ArrayList<>();
    boolean[] isWhole = {true};
    forEachZone(
        box,
        key -> {
          if (isListed(key)) {
            parts.add(partOf(box, key));
          } else {
            isWhole[0] = false;
          }
        });
    if (isWhole[0]) {
      return List.of(box);
    }
    // What lies beyond the grid's ends has no zone.
    Box zoned = zoned();
    parts.addAll(
        Boxes.without(
            box,
            List.of(
                new Box(
                    zoned.minX(),
                    zoned.minY(),
                    box.minZ(),
                    zoned.maxX(),
                    zoned.maxY(),
                    box.maxZ()))));
    return parts;
  }

  /** The part of a box, at any z, that lies in a zone which it touches. */
  private Box partOf(Box box, long key) {
    Box zone = grid().cellsOf(rangeOf(key), 0).get(0);
    return new Box(zone.minX(), zone.minY(), box.minZ(), zone.maxX(), zone.maxY(), box.maxZ())
        .overlap(box)
        .orElseThrow();
  }

  /** The cells of all zones. Those at the ends may stick out of the grid. */
  private Box zoned() {
    ZoneAxis axis = grid().alongX;
    int first = axis.firstCell(axis.firstStrip);
    int last = axis.lastCell(axis.lastStrip);
    return new Box(first, first, 0, last, last, 0);
  }

  /** The count of the generated ids of one sort. */
  long countOf(String sort) {
    return generated.numberOr(sort, FIRST_ID);
  }

  /** Notes that zones have been generated, and the ids that there are now. */
  void noteGenerated(long[] keys, long entities, long timers) {
    Arrays.stream(keys).forEach(this::list);
    generated.put(ZoneIds.ENTITY, entities, contents.population.undo());
    generated.put(ZoneIds.TIMER, timers, contents.population.undo());
  }

  private static int toInt(long coordinate) {
    return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, coordinate));
  }

  /** Generates the zones that some boxes touch, for the hook that is running. */
  void requireAll(List<Box> boxes) {
    Hook running = Objects.requireNonNull(hook);
    boolean isAlone = prepare(running);
    SortedSet<Long> missing = new TreeSet<>();
    for (Box box : boxes) {
      forEachZone(
          box,
          key -> {
            if (known == null || known.get(key + 1) == LongMap.ABSENT) {
              if (!isListed(key)) {
                missing.add(key);
              } else if (isAlone && known != null) {
                known.put(key + 1, 0);
              }
            }
          });
    }
    if (!missing.isEmpty()) {
      generate(missing.stream().mapToLong(key -> key).toArray(), running);
    }
  }

  /** Sets up the list and its cache, and says whether the hook may write to them. */
  private boolean prepare(Hook running) {
    // The parts of a parallel loop ask at once, and only read.
    boolean isAlone = running.lease.mayWrite();
    if (isAlone && generated.size() == 0) {
      begin();
    }
    if (isAlone && known == null) {
      known = new LongMap();
    }
    return isAlone;
  }

  private void generate(long[] keys, Hook running) {
    if (!running.lease.mayWrite() || running.lease.editor("a zone").isInSliceLoop()) {
      ZoneGrid.Range first = rangeOf(keys[0]);
      throw new IllegalStateException(
          "the zone from %s has not been generated, which cannot be done inside a parallel loop or a loop over slices; read a box that holds it before the loop"
              .formatted(grid().cellsOf(first, 0).get(0)));
    }
    for (int first = 0; first < keys.length; first += BATCH) {
      long[] some = Arrays.copyOfRange(keys, first, Math.min(first + BATCH, keys.length));
      Stage.generate(contents, new ZoneLayout(grid(), some), running, this);
    }
  }

  private ZoneGrid.Range rangeOf(long key) {
    int x = grid().stripX(key);
    int y = grid().stripY(key);
    return new ZoneGrid.Range(x, x, y, y);
  }

  /** Fixes the size. What a world has from before it had the hook counts as generated. */
  private void begin() {
    generated.put(SIZE, (long) spec.size(), contents.population.undo());
    for (LayerCells layer : contents.layers.layers().values()) {
      for (Box page : layer.boxesOfPages(false).toList()) {
        forEachZone(
            page,
            key -> {
              if (!isListed(key) && !layer.isBlank(partOf(page, key))) {
                list(key);
              }
            });
      }
    }
    if (spec.space().hasOnePerCell()) {
      Locator at = new Locator(spec);
      at.forEachPoint(contents.population, () -> list(grid().keyAt(at.x, at.y)));
    }
  }

  private void forEachZone(Box box, LongConsumer action) {
    Box flat = new Box(box.minX(), box.minY(), 0, box.maxX(), box.maxY(), 0);
    Box inSpace = flat.overlap(zoned()).orElse(null);
    if (inSpace == null) {
      return;
    }
    ZoneGrid zones = grid();
    ZoneGrid.Range range =
        new ZoneGrid.Range(
            zones.alongX.stripOf(inSpace.minX()),
            zones.alongX.stripOf(inSpace.maxX()),
            zones.alongY.stripOf(inSpace.minY()),
            zones.alongY.stripOf(inSpace.maxY()));
    if ((range.lastX() - range.firstX() + 1) * (range.lastY() - range.firstY() + 1) > MAX_ZONES) {
      throw new IllegalArgumentException(
          "to use all from %s would generate more than %s zones; take a smaller part, or go through the layer's patches()"
              .formatted(flat, MAX_ZONES));
    }
    zones.forEachKey(range, 0, action);
  }

  /** The parts of a parallel loop may race to make it, which is harmless. */
  private ZoneGrid grid() {
    ZoneGrid made = grid;
    if (made == null) {
      double size = (double) generated.numberOr(SIZE, (long) spec.size());
      made = new ZoneGrid(new ZoneSpec(spec.space(), size, 0, Set.of(), null, null), contents);
      grid = made;
    }
    return made;
  }

  private boolean isListed(long key) {
    return generated.find(nameOf(key)) != KeyedRows.ABSENT;
  }

  private void list(long key) {
    generated.put(nameOf(key), 1L, contents.population.undo());
  }

  /** The cells of each zone in a dimension's list, at the size at which they were generated. */
  static Stream<Box> boxesOf(KeyedRows generated) {
    int size = (int) generated.numberOr(SIZE, 0);
    return generated
        .keys()
        .filter(name -> name.contains(","))
        .map(name -> name.split(",", 2))
        .map(
            at ->
                Box.at(size * Integer.parseInt(at[0]), size * Integer.parseInt(at[1]), size, size));
  }

  private String nameOf(long key) {
    ZoneGrid zones = grid();
    int origin = zones.alongX.stripOf(0);
    return (zones.stripX(key) - origin) + "," + (zones.stripY(key) - origin);
  }
}
