package dev.orrery.internal.zone;

import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.model.ZoneSpec;
import java.util.Arrays;

/** One axis of a space, cut into strips of about the same width. Each zone lies in one strip. */
final class ZoneAxis {
  static final int NONE = -1;

  /** The starts of this many strips are worked out beforehand. */
  private static final int MOST_LISTED = 1 << 16;

  final int count;

  /** The strips that hold any of the space. In an unbounded one they may stick out of it. */
  final int firstStrip;

  final int lastStrip;

  /**
   * Infinite if the space is unbounded. Its strips are then all of one size, and one starts at 0.
   */
  final double extent;

  /** Where the first strip starts. */
  final double origin;

  private final double size;
  private final boolean wraps;
  private final boolean isGrid;
  private final boolean hasCells;

  private final double margin;
  private final double stripsPerUnit;

  /** Where each strip starts, and then where the last ends. Empty if there are too many. */
  private final double[] starts;

  /** With {@code hasLayers}, no cell of a layer is in the windows of two strips that lie apart. */
  ZoneAxis(ZoneSpec spec, double min, double extent, boolean hasLayers) {
    this.extent = extent;
    count = (int) countFor(spec, extent);
    wraps = spec.space().wraps();
    isGrid = spec.isGrid();
    hasCells = isGrid || hasLayers;
    margin = spec.reach() + (isGrid ? 0 : SpaceDef.slackOf(min, extent));
    size = spec.size();
    boolean isBounded = Double.isFinite(extent);
    origin = isBounded ? min : -size * count / 2;
    stripsPerUnit = isBounded ? count / extent : 1 / size;
    starts = new double[isBounded && count <= MOST_LISTED ? count + 1 : 0];
    Arrays.setAll(starts, this::workOutStart);
    firstStrip = isBounded ? 0 : stripOf(-SpaceDef.FAR);
    lastStrip = isBounded ? count - 1 : stripOf(SpaceDef.FAR - 1);
  }

  double start(int strip) {
    return strip < starts.length ? starts[strip] : workOutStart(strip);
  }

  private double workOutStart(int strip) {
    if (Double.isInfinite(extent)) {
      return origin + strip * size;
    }
    double exact = origin + (strip == count ? extent : strip * extent / count);
    return isGrid ? Math.floor(exact) : exact;
  }

  /** As many strips as fit. Where the ends are joined, the two that meet there differ in colour. */
  static double countFor(ZoneSpec spec, double extent) {
    if (Double.isInfinite(extent)) {
      // An even number on each side, so that the strip at 0 is even.
      return 4 * Math.ceil(SpaceDef.FAR / (2 * spec.size()));
    }
    double most = Math.floor(extent / spec.size());
    return Math.max(1, spec.space().wraps() ? most - most % 2 : most);
  }

  int stripOf(double at) {
    // In a migration, an entity may be outside.
    int guess = Math.max(0, Math.min((int) ((at - origin) * stripsPerUnit), count - 1));
    if (at < start(guess) && guess > 0) {
      return guess - 1;
    }
    return at >= start(guess + 1) && guess + 1 < count ? guess + 1 : guess;
  }

  /** The strip of any coordinate. Where the axis wraps, they are counted on beyond its ends. */
  long unwrappedStripOf(double at) {
    if (!wraps) {
      return stripOf(Math.max(origin, Math.min(at, start(count))));
    }
    // The division could round a coordinate just before the end into the next lap.
    double laps = at >= origin && at < start(count) ? 0 : Math.floor((at - origin) / extent);
    return ((long) laps) * count + stripOf(at - laps * extent);
  }

  /** The first and the last strip of each run that some unwrapped strips stand for. */
  int[] runsOf(long first, long last) {
    if (!wraps) {
      return new int[] {(int) Math.max(first, firstStrip), (int) Math.min(last, lastStrip)};
    }
    if (last - first + 1 >= count) {
      return new int[] {0, count - 1};
    }
    int from = Math.floorMod(first, count);
    int to = Math.floorMod(last, count);
    return from <= to ? new int[] {from, to} : new int[] {0, to, from, count - 1};
  }

  int firstCell(int strip) {
    return (int) Math.floor(start(strip));
  }

  int lastCell(int strip) {
    return (int) (Math.ceil(start(strip + 1)) - 1);
  }

  /** Whether a coordinate is beyond the usual reach of all strips but its own. */
  boolean isInterior(double at) {
    int strip = stripOf(at);
    return at >= interiorStart(strip) && at < interiorEnd(strip);
  }

  /** The least coordinate of a strip that is beyond the usual reach of any other. */
  double interiorStart(int strip) {
    return start(strip) + margin;
  }

  /** The least coordinate in the usual reach of the next strip. */
  double interiorEnd(int strip) {
    return start(strip + 1) - margin;
  }

  /** The only strip with that parity whose window can hold a coordinate, or none. */
  int nearestStrip(double at, int parity) {
    int strip = stripOf(at);
    if ((strip & 1) == parity) {
      return strip;
    }
    return neighbour(strip, at < middleOf(strip) ? -1 : 1);
  }

  /** The strip that is one step, 1 or -1, from another, or none. */
  int neighbour(int strip, int step) {
    if (wraps && count > 1) {
      return Math.floorMod(strip + step, count);
    }
    return strip + step < count ? strip + step : NONE;
  }

  /** The middle of a strip, which on a grid is a whole number. */
  double centreOf(int strip) {
    double centre = (start(strip) + start(strip + 1)) / 2;
    return isGrid ? Math.floor(centre) : centre;
  }

  private double middleOf(int strip) {
    return hasCells ? Math.floor(centreOf(strip)) : centreOf(strip);
  }

  /** A strip with its margin, widened by {@code more}, but at most to the middles of the next. */
  Reach.Span spanOf(int strip, double more) {
    double start = start(strip);
    double end = start(strip + 1);
    int before = neighbour(strip, -1);
    int after = neighbour(strip, 1);
    double low =
        before == NONE
            ? Double.NEGATIVE_INFINITY
            : Math.max(start(before + 1) - (margin + more), middleOf(before));
    double high =
        after == NONE
            ? Double.POSITIVE_INFINITY
            : Math.min(start(after) + (margin + more), middleOf(after));
    // With no margin, a span at an end of a wrapping axis stops there.
    low = low == origin + extent ? origin : low;
    high = high == origin ? origin + extent : high;
    return new Reach.Span(
        start,
        isGrid ? end - 1 : end,
        low,
        high,
        origin,
        wraps ? extent : Double.POSITIVE_INFINITY,
        high <= low);
  }

  /** Whether a margin that is widened by that much might be cut short. */
  boolean isCramped(double more) {
    return count > 1
        && 2 * (margin + more + 1) > Math.floor(Double.isFinite(extent) ? extent / count : size);
  }
}
