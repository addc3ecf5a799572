package dev.orrery.internal.zone;

import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.model.ZoneSpec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The zones that run in a stage, numbered in the order of their keys. */
final class ZoneLayout {
  static final int COLOURS = 4;
  static final byte ALL_COLOURS = (1 << COLOURS) - 1;
  static final int NONE = ZoneAxis.NONE;

  final ZoneSpec spec;
  final ZoneGrid grid;
  private final ZoneAxis alongX;
  private final ZoneAxis alongY;
  private final long[] keys;

  /** Each zone's number by its key plus 1, or null if all zones run, and the two are the same. */
  private final @Nullable LongMap numbers;

  /** By zone, and then {@link #COLOURS} for those that sleep. */
  private final byte[] colours;

  /** For each zone, the least and the first too great x, and then y, that no other can reach. */
  private final double[] interiors;

  private final int lastZone;

  /** The zones with some keys, which are in ascending order. */
  ZoneLayout(ZoneGrid grid, long[] keys) {
    this.grid = grid;
    this.keys = keys;
    spec = grid.spec;
    alongX = grid.alongX;
    alongY = grid.alongY;
    numbers = keys.length == grid.count() ? null : new LongMap();
    colours = new byte[keys.length + 1];
    colours[keys.length] = COLOURS;
    interiors = new double[4 * keys.length];
    int last = keys.length;
    for (int zone = 0; zone < keys.length; zone++) {
      int stripX = grid.stripX(keys[zone]);
      int stripY = grid.stripY(keys[zone]);
      interiors[4 * zone] = alongX.interiorStart(stripX);
      interiors[4 * zone + 1] = alongX.interiorEnd(stripX);
      interiors[4 * zone + 2] = alongY.interiorStart(stripY);
      interiors[4 * zone + 3] = alongY.interiorEnd(stripY);
      colours[zone] = (byte) (stripX % 2 + 2 * (stripY % 2));
      last = zone == 0 || colours[zone] >= colours[last] ? zone : last;
      if (numbers != null) {
        numbers.put(keys[zone] + 1, zone);
      }
    }
    lastZone = last;
  }

  int count() {
    return keys.length;
  }

  /** In ascending order. Nobody may write to them. */
  long[] keys() {
    return keys;
  }

  boolean hasKeys(long[] others) {
    return Arrays.equals(keys, others);
  }

  /** The number that stands for all zones that do not run. It has no colour. */
  int asleep() {
    return keys.length;
  }

  long keyOf(int zone) {
    return keys[zone];
  }

  int colourOf(int zone) {
    return colours[zone];
  }

  private int zoneOf(int stripX, int stripY) {
    long key = grid.keyOf(stripX, stripY);
    return (int) (numbers == null ? key : numbers.get(key + 1));
  }

  /** The zone that runs last, or {@link #asleep}. It owns the entities that have no position. */
  int lastZone() {
    return lastZone;
  }

  /** The zone of a point, or {@link #asleep}. */
  int zoneAt(double x, double y) {
    int zone = zoneOf(alongX.stripOf(x), alongY.stripOf(y));
    return zone == NONE ? asleep() : zone;
  }

  /** A bit for the colour of a zone if a point is known to be in its interior, and else all. */
  @SuppressWarnings("ShortCircuitBoolean") // A branch could not be predicted.
  byte coloursNear(int zone, @Nullable Locator at) {
    if (at == null) {
      return ALL_COLOURS;
    }
    if (zone == asleep()) {
      boolean isDeep = alongX.isInterior(at.x) && alongY.isInterior(at.y);
      return isDeep && zoneAt(at.x, at.y) == zone ? 0 : ALL_COLOURS;
    }
    boolean isInside =
        at.x >= interiors[4 * zone]
            & at.x < interiors[4 * zone + 1]
            & at.y >= interiors[4 * zone + 2]
            & at.y < interiors[4 * zone + 3];
    return (byte) (isInside ? 1 << colours[zone] : ALL_COLOURS);
  }

  /** The only zone of a colour whose window can hold a point, or none. */
  int nearestZone(double x, double y, int colour) {
    int stripX = alongX.nearestStrip(x, colour % 2);
    int stripY = alongY.nearestStrip(y, colour / 2);
    return stripX == NONE || stripY == NONE ? NONE : zoneOf(stripX, stripY);
  }

  /** A point in the middle of a zone. */
  Locator centreOf(int zone) {
    Locator centre = new Locator(spec);
    centre.x = alongX.centreOf(grid.stripX(keys[zone]));
    centre.y = alongY.centreOf(grid.stripY(keys[zone]));
    return centre;
  }

  /** A zone with its margin, widened by {@code more} as far as there is room. */
  Reach reachOf(int zone, double more) {
    return new Reach(
        alongX.spanOf(grid.stripX(keys[zone]), more),
        alongY.spanOf(grid.stripY(keys[zone]), more),
        spec.reach(),
        more > 0 && (alongX.isCramped(more) || alongY.isCramped(more)));
  }
}
