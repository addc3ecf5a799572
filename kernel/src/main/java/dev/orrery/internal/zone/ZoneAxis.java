package dev.orrery.internal.zone;

import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.model.ZoneSpec;
import java.util.Arrays;

/** One axis of a space, cut into strips of about the same width. Each zone lies in one strip. */
final class ZoneAxis {
  static final int NONE = -1;

  /** More than rounding can shift a coordinate, as a share of its axis. */
  private static final double SLACK = 1e-12;

  final int count;
  private final double extent;
  private final boolean wraps;
  private final boolean isGrid;
  private final boolean hasCells;

  private final double margin;
  private final double stripsPerUnit;

  /** Where each strip starts, and then the extent. */
  private final double[] starts;

  /** With {@code hasLayers}, no cell of a layer is in the windows of two strips that lie apart. */
  ZoneAxis(ZoneSpec spec, double extent, boolean hasLayers) {
    this.extent = extent;
    count = (int) countFor(spec, extent);
    wraps = spec.space().wraps();
    isGrid = spec.isGrid();
    hasCells = isGrid || hasLayers;
    margin = spec.reach() + (isGrid ? 0 : SLACK * extent);
    stripsPerUnit = count / extent;
    starts = new double[count + 1];
    Arrays.setAll(starts, i -> isGrid ? Math.floor(i * extent / count) : i * extent / count);
    starts[count] = extent;
  }

  /** As many strips as fit. Where the ends are joined, the two that meet there differ in colour. */
  static double countFor(ZoneSpec spec, double extent) {
    double most = Math.floor(extent / spec.size());
    return Math.max(1, spec.space().wraps() ? most - most % 2 : most);
  }

  int stripOf(double at) {
    int guess = Math.min((int) (at * stripsPerUnit), count - 1);
    if (at < starts[guess]) {
      return guess - 1;
    }
    return at >= starts[guess + 1] && guess + 1 < count ? guess + 1 : guess;
  }

  /** The least coordinate of a strip that is beyond the usual reach of any other. */
  double interiorStart(int strip) {
    return starts[strip] + margin;
  }

  /** The least coordinate in the usual reach of the next strip. */
  double interiorEnd(int strip) {
    return starts[strip + 1] - margin;
  }

  /** The only strip with that parity whose window can hold a coordinate, or none. */
  int nearestStrip(double at, int parity) {
    int strip = stripOf(at);
    if ((strip & 1) == parity) {
      return strip;
    }
    return neighbour(strip, at < middleOf(strip) ? -1 : 1);
  }

  private int neighbour(int strip, int step) {
    if (wraps && count > 1) {
      return Math.floorMod(strip + step, count);
    }
    return strip + step < count ? strip + step : NONE;
  }

  private double middleOf(int strip) {
    double middle = (starts[strip] + starts[strip + 1]) / 2;
    return hasCells ? Math.floor(middle) : middle;
  }

  /** A strip with its margin, widened by {@code more}, but at most to the middles of the next. */
  Reach.Span spanOf(int strip, double more) {
    double start = starts[strip];
    double end = starts[strip + 1];
    int before = neighbour(strip, -1);
    int after = neighbour(strip, 1);
    double low =
        before == NONE
            ? Double.NEGATIVE_INFINITY
            : Math.max(starts[before + 1] - (margin + more), middleOf(before));
    double high =
        after == NONE
            ? Double.POSITIVE_INFINITY
            : Math.min(starts[after] + (margin + more), middleOf(after));
    // With no margin, a span at an end of a wrapping axis stops there.
    low = low == extent ? 0 : low;
    high = high == 0 ? extent : high;
    return new Reach.Span(
        start,
        isGrid ? end - 1 : end,
        low,
        high,
        wraps ? extent : Double.POSITIVE_INFINITY,
        high <= low);
  }

  /** Whether a margin that is widened by that much might be cut short. */
  boolean isCramped(double more) {
    return count > 1 && 2 * (margin + more + 1) > Math.floor(extent / count);
  }
}
