package dev.orrery.internal.layer;

import dev.orrery.Box;

/**
 * One step of diffusion over a copy of a box, so that pages play no part in it.
 *
 * <p>Each cell moves by the share toward the mean of its neighbours, and stands in itself for any
 * that it lacks. That equals giving parts away. The means are taken in pairs, so that rounding
 * leaves an even field exactly as it is, and makes no negative number out of others.
 */
public final class Diffusion {
  private static final int NONE = -1;

  private final double[] before;
  private final int width;
  private final int height;
  private final int depth;
  private final boolean wraps;

  /** Where three rows of one plane start: that of a cell, and those on either side of it. */
  private record Rows(int previous, int middle, int next) {}

  private Diffusion(CellBlock doubles, boolean wraps) {
    before = (double[]) doubles.cells;
    width = (int) doubles.box().width();
    height = (int) doubles.box().height();
    depth = (int) doubles.box().depth();
    this.wraps = wraps;
  }

  /** What a box would hold after the step, as doubles. */
  public static CellBlock of(LayerCells cells, Box box, double share, boolean wraps) {
    return new CellBlock(box, new Diffusion(cells.read(box, CellType.DOUBLE), wraps).step(share));
  }

  private double[] step(double share) {
    double[] after = new double[before.length];
    for (int z = 0; z < depth; z++) {
      for (int y = 0; y < height; y++) {
        stepRow(y, z, share, after);
      }
    }
    return after;
  }

  private void stepRow(int y, int z, double share, double[] after) {
    Rows level = rowsAround(y, z);
    Rows below = rowsAround(y, within(z - 1, depth));
    Rows above = rowsAround(y, within(z + 1, depth));
    for (int x = 0; x < width; x++) {
      double own = before[level.middle + x];
      double mean = meanOfRing(level, x, own);
      if (depth > 1) {
        double ofRings = (meanOfRing(below, x, own) + meanOfRing(above, x, own)) / 2;
        double ofPoles = (at(below.middle, x, own) + at(above.middle, x, own)) / 2;
        mean = toward(toward(mean, ofRings, 16.0 / 24), ofPoles, 2.0 / 26);
      }
      after[level.middle + x] = toward(own, mean, share);
    }
  }

  /** The mean of the 8 cells around x in the middle row. */
  private double meanOfRing(Rows rows, int x, double own) {
    if (x == 0 || x == width - 1 || rows.previous == NONE || rows.next == NONE) {
      return meanOfRingAtEdge(rows, x, own);
    }
    int previous = rows.previous + x;
    int middle = rows.middle + x;
    int next = rows.next + x;
    double corners =
        (before[previous - 1] + before[previous + 1]) + (before[next - 1] + before[next + 1]);
    double sides = (before[previous] + before[next]) + (before[middle - 1] + before[middle + 1]);
    return (corners + sides) / 8;
  }

  /** The same sums, where a neighbour may be missing or lie across the box. */
  private double meanOfRingAtEdge(Rows rows, int x, double own) {
    int left = within(x - 1, width);
    int right = within(x + 1, width);
    double corners =
        (at(rows.previous, left, own) + at(rows.previous, right, own))
            + (at(rows.next, left, own) + at(rows.next, right, own));
    double sides =
        (at(rows.previous, x, own) + at(rows.next, x, own))
            + (at(rows.middle, left, own) + at(rows.middle, right, own));
    return (corners + sides) / 8;
  }

  private double at(int row, int x, double ifNone) {
    return row == NONE || x == NONE ? ifNone : before[row + x];
  }

  private Rows rowsAround(int y, int z) {
    return new Rows(
        startOf(within(y - 1, height), z), startOf(y, z), startOf(within(y + 1, height), z));
  }

  private int startOf(int y, int z) {
    return y == NONE || z == NONE ? NONE : (z * height + y) * width;
  }

  /** Brings back a position that may be one step outside an axis. */
  private int within(int position, int size) {
    if (position >= 0 && position < size) {
      return position;
    }
    return wraps ? (position < 0 ? size - 1 : 0) : NONE;
  }

  private static double toward(double from, double to, double share) {
    return from + share * (to - from);
  }
}
