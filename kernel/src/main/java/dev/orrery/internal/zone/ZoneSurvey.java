package dev.orrery.internal.zone;

import dev.orrery.Box;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.probe.Probe.ZoneMap;
import dev.orrery.internal.state.Contents;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dimension's zones as they were at a boundary. Taking it visits no page and no sleeping zone.
 * That is left to {@link #map}, which any thread may call, and which reads no cell.
 */
public final class ZoneSurvey {
  /** A map has at most this many squares along each axis. */
  private static final int MAX_SIDE = 128;

  private final ZoneGrid grid;
  private final boolean isUnbounded;
  private final long[] awakeKeys;
  private final long[] awakeNanos;
  private final List<ZoneMap.Band> bands;

  // Each of these is kept only where the map needs it, since the world copies what it shares.
  private final List<LayerCells> layers;
  private final @Nullable KeyedRows generated;
  private final @Nullable Population entities;
  private final long entityBytes;

  /** The squares along one axis. */
  private record Squares(int firstStrip, int step, int count) {
    /** One square starts at the origin, so that they stay in place as an unbounded world grows. */
    static Squares over(IntSummaryStatistics strips, int origin, int step) {
      int first = strips.getMin() - Math.floorMod(strips.getMin() - origin, step);
      return new Squares(first, step, (strips.getMax() - first) / step + 1);
    }

    int of(int strip) {
      return (strip - firstStrip) / step;
    }
  }

  ZoneSurvey(
      ZoneGrid grid, Contents live, long[] awakeKeys, long[] awakeNanos, List<ZoneMap.Band> bands) {
    this.bands = bands;
    this.grid = grid;
    this.awakeKeys = awakeKeys;
    this.awakeNanos = awakeNanos;
    isUnbounded = grid.spec.space().isUnbounded();
    boolean generates = grid.spec.onGenerate() != null;
    layers =
        grid.spec.maySleep()
            ? live.layers.layers().values().stream().map(LayerCells::share).toList()
            : List.of();
    generated = generates ? live.generatedZones().share(CopyMode.FREEZE) : null;
    entities = isUnbounded && !generates ? live.population.freeze() : null;
    entityBytes = entities == null ? 0 : live.bytes() - live.layers.bytes();
  }

  /** About how much the world copies for the sake of a survey, going by an earlier one. */
  public long bytesCopiedSince(ZoneSurvey earlier) {
    long bytes = entityBytes;
    for (int i = 0; i < layers.size(); i++) {
      bytes += layers.get(i).bytesNotSharedWith(earlier.layers.get(i));
    }
    return bytes;
  }

  /** Works out the map, with the pages that are on disk now. */
  public ZoneMap map() {
    ZoneSet awake = new ZoneSet();
    ZoneSet used = isUnbounded ? usedZones() : new ZoneSet();
    for (long key : awakeKeys) {
      awake.add(grid.stripX(key), grid.stripY(key));
      used.add(grid.stripX(key), grid.stripY(key));
    }
    ZoneSet onDisk = new ZoneSet();
    layers.forEach(layer -> layer.boxesOfPages(true).forEach(box -> add(box, onDisk)));
    onDisk.removeAll(awake);
    if (isUnbounded) {
      // A page may reach into land that has not been generated.
      onDisk.retainAll(used);
    }
    long total = isUnbounded ? used.size() : grid.count();
    ZoneMap.Counts counts =
        new ZoneMap.Counts(
            awakeKeys.length,
            total - awakeKeys.length - onDisk.size(),
            onDisk.size(),
            Arrays.stream(awakeNanos).sum());
    return total == 0 ? ZoneMap.NONE : draw(counts, used, onDisk);
  }

  /** The zones of an unbounded grid that have been generated or, with no hook, hold anything. */
  private ZoneSet usedZones() {
    ZoneSet used = new ZoneSet();
    if (generated != null) {
      ZoneGenerator.boxesOf(generated).forEach(box -> add(box, used));
    } else if (entities != null) {
      layers.forEach(layer -> layer.boxesOfPages(false).forEach(box -> add(box, used)));
      Locator at = new Locator(grid.spec);
      at.forEachPoint(
          entities, () -> used.add(grid.alongX.stripOf(at.x), grid.alongY.stripOf(at.y)));
    }
    return used;
  }

  /** Adds the zones over some cells, which may lie beyond the space. */
  private void add(Box cells, ZoneSet zones) {
    double minX = Math.max(leastOf(grid.alongX), cells.minX());
    double minY = Math.max(leastOf(grid.alongY), cells.minY());
    double endX = Math.min(endOf(grid.alongX), cells.maxX() + 1.0);
    double endY = Math.min(endOf(grid.alongY), cells.maxY() + 1.0);
    if (minX < endX && minY < endY) {
      zones.add(
          grid.alongX.stripOf(minX),
          grid.alongX.stripOf(Math.nextDown(endX)),
          grid.alongY.stripOf(minY),
          grid.alongY.stripOf(Math.nextDown(endY)));
    }
  }

  private double leastOf(ZoneAxis axis) {
    return isUnbounded ? -SpaceDef.FAR : axis.origin;
  }

  private double endOf(ZoneAxis axis) {
    return isUnbounded ? SpaceDef.FAR : axis.start(axis.count);
  }

  private ZoneMap draw(ZoneMap.Counts counts, ZoneSet used, ZoneSet onDisk) {
    IntSummaryStatistics xs = new IntSummaryStatistics();
    IntSummaryStatistics ys = new IntSummaryStatistics();
    ZoneSet.Visitor include =
        (x, y) -> {
          xs.accept(x);
          ys.accept(y);
        };
    used.forEach(include);
    if (!isUnbounded) {
      include.visit(0, 0);
      include.visit(grid.alongX.count - 1, grid.alongY.count - 1);
    }
    Squares across;
    Squares down;
    int step = 1;
    do {
      across = Squares.over(xs, isUnbounded ? grid.alongX.stripOf(0) : 0, step);
      down = Squares.over(ys, isUnbounded ? grid.alongY.stripOf(0) : 0, step);
      step *= 2;
    } while (Math.max(across.count, down.count) > MAX_SIDE);
    return fill(counts, across, down, used, onDisk);
  }

  private ZoneMap fill(
      ZoneMap.Counts counts, Squares across, Squares down, ZoneSet used, ZoneSet onDisk) {
    byte[] states = new byte[across.count * down.count];
    long[] nanos = new long[states.length];
    Arrays.fill(states, isUnbounded ? ZoneMap.UNUSED : ZoneMap.ASLEEP);
    used.forEach((x, y) -> states[down.of(y) * across.count + across.of(x)] = ZoneMap.ASLEEP);
    onDisk.forEach((x, y) -> states[down.of(y) * across.count + across.of(x)] = ZoneMap.ON_DISK);
    for (int zone = 0; zone < awakeKeys.length; zone++) {
      long key = awakeKeys[zone];
      int square = down.of(grid.stripY(key)) * across.count + across.of(grid.stripX(key));
      states[square] = ZoneMap.AWAKE;
      nanos[square] = Math.max(nanos[square], awakeNanos[zone]);
    }
    return new ZoneMap(
        counts, areaOf(across, down), across.step, across.count, down.count, states, nanos, bands);
  }

  private ZoneMap.Area areaOf(Squares across, Squares down) {
    ZoneAxis x = grid.alongX;
    ZoneAxis y = grid.alongY;
    if (!isUnbounded) {
      return new ZoneMap.Area(
          x.origin, y.origin, x.extent, y.extent, x.extent / x.count, y.extent / y.count);
    }
    double size = grid.spec.size();
    return new ZoneMap.Area(
        size * (across.firstStrip - x.stripOf(0)),
        size * (down.firstStrip - y.stripOf(0)),
        size * across.step * across.count,
        size * down.step * down.count,
        size,
        size);
  }
}
