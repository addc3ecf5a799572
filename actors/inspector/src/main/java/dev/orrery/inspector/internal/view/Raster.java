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
 * @param onDisk 1 for each point whose cell is unknown, since its page is not in memory
 */
@SuppressWarnings("ArrayRecordComponent") // It is only ever written out.
record Raster(
    long minX,
    long minY,
    long step,
    int width,
    int height,
    boolean flat,
    byte[] cells,
    byte[] onDisk) {
  private static final int MAX_SIDE = 256;

  /**
   * The points on view.
   *
   * @param isSparse whether a point stands for any page in its square, and for nothing if there is
   *     none. A trail through an unbounded grid would otherwise fall between the points.
   */
  private record Lattice(long minX, long minY, long step, int width, int height, boolean isSparse) {
    static Lattice over(Box extent) {
      long step = ceilDiv(Math.max(extent.width(), extent.height()), MAX_SIDE);
      return of(extent, extent.minX(), extent.minY(), step, false);
    }

    /** Its points are multiples of a power of two, so that they stay as the extent grows. */
    static Lattice sparse(Box extent) {
      for (long step = 1; ; step *= 2) {
        long minX = extent.minX() & -step;
        long minY = extent.minY() & -step;
        if (Math.max(extent.maxX() - minX, extent.maxY() - minY) < MAX_SIDE * step) {
          return of(extent, minX, minY, step, true);
        }
      }
    }

    private static Lattice of(Box extent, long minX, long minY, long step, boolean isSparse) {
      int width = (int) ((extent.maxX() - minX) / step + 1);
      int height = (int) ((extent.maxY() - minY) / step + 1);
      return new Lattice(minX, minY, step, width, height, isSparse);
    }

    /** The first row or column of a page that starts that far from the first point. */
    long firstAt(long offset) {
      return isSparse ? offset / step : ceilDiv(Math.max(0, offset), step);
    }
  }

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
    return of(layer, pages, Lattice.over(extent), highest, Float.NaN);
  }

  /** The part that a space covers. There, a flat layer's blank is a value like any other. */
  static Raster under(SpaceFrame frame, FrozenLayer layer, int highest) {
    Box bounds = layer.bounds();
    float blank = bounds.isFlat() ? (float) layer.blank() : Float.NaN;
    if (frame.unbounded()) {
      List<Page> pages = frame.fromAbove() ? layer.pages() : List.of();
      return pages.stream()
          .map(Page::box)
          .reduce(Raster::union)
          .map(extent -> of(layer, pages, Lattice.sparse(extent), highest, blank))
          .orElseGet(() -> empty(bounds));
    }
    return frame
        .under(bounds)
        .map(extent -> of(layer, layer.pages(), Lattice.over(extent), highest, blank))
        .orElseGet(() -> empty(bounds));
  }

  private static Raster empty(Box bounds) {
    return new Raster(0, 0, 1, 0, 0, bounds.isFlat(), new byte[0], new byte[0]);
  }

  private static Raster of(
      FrozenLayer layer, List<Page> pages, Lattice on, int highest, float blank) {
    float[] values = new float[on.width * on.height];
    byte[] onDisk = new byte[values.length];
    boolean[] hasPage = new boolean[values.length];
    Arrays.fill(values, Float.NaN);
    // The pages come by z, so this goes from the top.
    for (int i = pages.size() - 1; i >= 0; i--) {
      Page page = pages.get(i);
      Box box = page.box();
      for (long row = on.firstAt(box.minY() - on.minY);
          row < on.height && on.minY + row * on.step <= box.maxY();
          row++) {
        for (long column = on.firstAt(box.minX() - on.minX);
            column < on.width && on.minX + column * on.step <= box.maxX();
            column++) {
          int at = (int) (row * on.width + column);
          hasPage[at] = true;
          if (Float.isNaN(values[at]) && onDisk[at] == 0 && box.minZ() <= highest) {
            int x = (int) Math.max(box.minX(), on.minX + column * on.step);
            int y = (int) Math.max(box.minY(), on.minY + row * on.step);
            values[at] = page.top(x, y, highest);
            onDisk[at] = (byte) (page.isOnDisk() ? 1 : 0);
          }
        }
      }
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 0; at < values.length; at++) {
      boolean isBlank = Float.isNaN(values[at]) && onDisk[at] == 0 && (hasPage[at] || !on.isSparse);
      bytes.putFloat(isBlank ? blank : values[at]);
    }
    return new Raster(
        on.minX,
        on.minY,
        on.step,
        on.width,
        on.height,
        layer.bounds().isFlat(),
        bytes.array(),
        onDisk);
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
