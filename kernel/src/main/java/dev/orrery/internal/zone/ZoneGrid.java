package dev.orrery.internal.zone;

import dev.orrery.Box;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.state.Contents;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Where all zones of a space are, awake or not. Each has a <i>key</i>, which counts along x first.
 */
final class ZoneGrid {
  final ZoneSpec spec;
  final ZoneAxis alongX;
  final ZoneAxis alongY;

  /** The strips of a rectangle of zones, ends included. In a wrapping space they may lie beyond. */
  record Range(long firstX, long lastX, long firstY, long lastY) {}

  /** Cuts the space at the size that it has now. */
  ZoneGrid(ZoneSpec spec, Contents contents) {
    this.spec = spec;
    double width = extentOf(contents, 0);
    double height = extentOf(contents, 1);
    double countX = ZoneAxis.countFor(spec, width);
    double countY = ZoneAxis.countFor(spec, height);
    if (spec.maySleep()
        ? Math.max(countX, countY) > 2.0 * SpaceDef.FAR
        : countX * countY > ZoneSpec.MAX_AWAKE) {
      throw new IllegalStateException(
          "a dimension has at most %s zones, and space %s is %s by %s; raise their size from %s"
              .formatted(
                  spec.maySleep() ? "2^30 by 2^30" : ZoneSpec.MAX_AWAKE,
                  Names.quote(spec.space().name()),
                  ZoneSpec.text(width),
                  ZoneSpec.text(height),
                  ZoneSpec.text(spec.size())));
    }
    boolean hasLayers = !contents.layers.layers().isEmpty();
    alongX = new ZoneAxis(spec, contents.originOf(spec.space(), 0), width, hasLayers);
    alongY = new ZoneAxis(spec, contents.originOf(spec.space(), 1), height, hasLayers);
  }

  /** Whether the space still has the bounds at which it was cut. */
  boolean fits(Contents contents) {
    return fits(contents, 0, alongX) && fits(contents, 1, alongY);
  }

  private boolean fits(Contents contents, int axis, ZoneAxis cut) {
    return spec.space().isUnbounded()
        || (extentOf(contents, axis) == cut.extent
            && contents.originOf(spec.space(), axis) == cut.origin);
  }

  private double extentOf(Contents contents, int axis) {
    if (spec.space().isUnbounded()) {
      return Double.POSITIVE_INFINITY;
    }
    return contents.lengthOf(spec.space(), axis);
  }

  long count() {
    return (long) alongX.count * alongY.count;
  }

  long keyOf(int stripX, int stripY) {
    return (long) stripY * alongX.count + stripX;
  }

  long keyAt(double x, double y) {
    return keyOf(alongX.stripOf(x), alongY.stripOf(y));
  }

  int stripX(long key) {
    return (int) (key % alongX.count);
  }

  int stripY(long key) {
    return (int) (key / alongX.count);
  }

  /** The zones that have a place within a distance of a point, along both axes. */
  Range around(double x, double y, double distance) {
    return new Range(
        alongX.unwrappedStripOf(x - distance),
        alongX.unwrappedStripOf(x + distance),
        alongY.unwrappedStripOf(y - distance),
        alongY.unwrappedStripOf(y + distance));
  }

  /** Gives the key of each zone in a range that is widened by some strips on each side. */
  void forEachKey(Range range, int more, LongConsumer action) {
    int[] xs = alongX.runsOf(range.firstX - more, range.lastX + more);
    int[] ys = alongY.runsOf(range.firstY - more, range.lastY + more);
    for (int j = 0; j < ys.length; j += 2) {
      for (int y = ys[j]; y <= ys[j + 1]; y++) {
        for (int i = 0; i < xs.length; i += 2) {
          for (int x = xs[i]; x <= xs[i + 1]; x++) {
            action.accept(keyOf(x, y));
          }
        }
      }
    }
  }

  /** The cells of such a range: one flat box, or more where the space wraps. */
  List<Box> cellsOf(Range range, int more) {
    int[] xs = alongX.runsOf(range.firstX - more, range.lastX + more);
    int[] ys = alongY.runsOf(range.firstY - more, range.lastY + more);
    List<Box> boxes = new ArrayList<>(1);
    for (int j = 0; j < ys.length; j += 2) {
      for (int i = 0; i < xs.length; i += 2) {
        boxes.add(
            new Box(
                alongX.firstCell(xs[i]),
                alongY.firstCell(ys[j]),
                0,
                alongX.lastCell(xs[i + 1]),
                alongY.lastCell(ys[j + 1]),
                0));
      }
    }
    return boxes;
  }
}
