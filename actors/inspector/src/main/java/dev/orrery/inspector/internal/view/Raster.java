package dev.orrery.inspector.internal.view;

import dev.orrery.Box;
import dev.orrery.internal.inspect.Inspection.FrozenLayer;
import dev.orrery.internal.inspect.Inspection.Page;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * A layer seen from above: in each column, the highest cell that is not blank.
 *
 * @param step one cell in this many is shown, along x and along y
 * @param cells little-endian floats, row after row, with NaN for a blank
 */
@SuppressWarnings("ArrayRecordComponent") // It is only ever written out.
record Raster(long minX, long minY, long step, int width, int height, boolean flat, byte[] cells) {
  private static final int MAX_SIDE = 256;

  /** Cells above {@code highest} are left out. */
  static Raster of(FrozenLayer layer, int highest) {
    List<Page> pages = layer.pages();
    Box bounds = layer.bounds();
    boolean isSmall = bounds.width() <= MAX_SIDE && bounds.height() <= MAX_SIDE;
    if (pages.isEmpty() && !isSmall) {
      return empty(bounds);
    }
    Box extent =
        isSmall ? bounds : pages.stream().map(Page::box).reduce(Raster::union).orElseThrow();
    return of(layer, pages, extent, highest, Float.NaN);
  }

  /** The part that a space covers. There, a flat layer's blank is a value like any other. */
  static Raster under(SpaceFrame frame, FrozenLayer layer, int highest) {
    Box bounds = layer.bounds();
    float blank = bounds.isFlat() ? (float) layer.blank() : Float.NaN;
    return frame
        .under(bounds)
        .map(extent -> of(layer, layer.pages(), extent, highest, blank))
        .orElseGet(() -> empty(bounds));
  }

  private static Raster empty(Box bounds) {
    return new Raster(0, 0, 1, 0, 0, bounds.isFlat(), new byte[0]);
  }

  private static Raster of(
      FrozenLayer layer, List<Page> pages, Box extent, int highest, float blank) {
    long step = ceilDiv(Math.max(extent.width(), extent.height()), MAX_SIDE);
    int width = (int) ceilDiv(extent.width(), step);
    int height = (int) ceilDiv(extent.height(), step);
    float[] values = new float[width * height];
    Arrays.fill(values, Float.NaN);
    // The pages come by z, so this goes from the top.
    for (int i = pages.size() - 1; i >= 0; i--) {
      Box box = pages.get(i).box();
      for (long row = ceilDiv(Math.max(0, (long) box.minY() - extent.minY()), step);
          row < height && extent.minY() + row * step <= box.maxY();
          row++) {
        for (long column = ceilDiv(Math.max(0, (long) box.minX() - extent.minX()), step);
            column < width && extent.minX() + column * step <= box.maxX();
            column++) {
          int at = (int) (row * width + column);
          if (Float.isNaN(values[at])) {
            values[at] =
                pages
                    .get(i)
                    .top(
                        (int) (extent.minX() + column * step),
                        (int) (extent.minY() + row * step),
                        highest);
          }
        }
      }
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (float value : values) {
      bytes.putFloat(Float.isNaN(value) ? blank : value);
    }
    return new Raster(
        extent.minX(), extent.minY(), step, width, height, layer.bounds().isFlat(), bytes.array());
  }

  private static Box union(Box a, Box b) {
    return new Box(
        Math.min(a.minX(), b.minX()),
        Math.min(a.minY(), b.minY()),
        0,
        Math.max(a.maxX(), b.maxX()),
        Math.max(a.maxY(), b.maxY()),
        0);
  }

  private static long ceilDiv(long dividend, long divisor) {
    return (dividend + divisor - 1) / divisor;
  }
}
