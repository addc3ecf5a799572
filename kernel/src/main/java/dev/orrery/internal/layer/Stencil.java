package dev.orrery.internal.layer;

import dev.orrery.Box;

/**
 * The arithmetic of diffusion, over a block of doubles.
 *
 * <p>Each cell moves by the share toward the mean of its neighbours, and stands in itself for any
 * that it lacks. That equals giving parts away. The means are taken in pairs, so that rounding
 * leaves an even field exactly as it is, and makes no negative number out of others.
 */
final class Stencil {
  private static final int NONE = -1;

  private final double[] before;
  private final int width;
  private final int height;
  private final int depth;

  /** Whether a cell has 26 neighbours, and not 8. */
  private final boolean isDeep;

  /** Where three rows of one plane start: that of a cell, and those on either side of it. */
  private record Rows(int previous, int middle, int next) {}

  Stencil(CellBlock doubles, boolean isDeep) {
    before = (double[]) doubles.cells;
    width = (int) doubles.box().width();
    height = (int) doubles.box().height();
    depth = (int) doubles.box().depth();
    this.isDeep = isDeep;
  }

  /** What some of the cells hold after a step. */
  double[] step(Box inner, double share) {
    double[] after = new double[CellBlock.countOf(inner)];
    int at = 0;
    for (int z = inner.minZ(); z <= inner.maxZ(); z++) {
      for (int y = inner.minY(); y <= inner.maxY(); y++) {
        stepRow(inner, y, z, share, after, at);
        at += (int) inner.width();
      }
    }
    return after;
  }

  private void stepRow(Box inner, int y, int z, double share, double[] after, int start) {
    Rows level = rowsAround(y, z);
    Rows below = rowsAround(y, within(z - 1, depth));
    Rows above = rowsAround(y, within(z + 1, depth));
    int x = inner.minX();
    while (x <= inner.maxX()) {
      if (!isDeep && isInside(level, x)) {
        int end = Math.min(inner.maxX() + 1, width - 1);
        stepInside(level, x, end, share, after, start - inner.minX());
        x = end;
        continue;
      }
      double own = before[level.middle + x];
      double mean = meanOfRing(level, x, own);
      if (isDeep) {
        double ofRings = (meanOfRing(below, x, own) + meanOfRing(above, x, own)) / 2;
        double ofPoles = (at(below.middle, x, own) + at(above.middle, x, own)) / 2;
        mean = toward(toward(mean, ofRings, 16.0 / 24), ofPoles, 2.0 / 26);
      }
      after[start + x - inner.minX()] = toward(own, mean, share);
      x++;
    }
  }

  /** The cells of a flat row that have all their neighbours, which most do. */
  private void stepInside(Rows rows, int from, int to, double share, double[] after, int shift) {
    for (int x = from; x < to; x++) {
      after[shift + x] = toward(before[rows.middle + x], meanInside(rows, x), share);
    }
  }

  /** The mean of the 8 cells around x in the middle row. */
  private double meanOfRing(Rows rows, int x, double own) {
    return isInside(rows, x) ? meanInside(rows, x) : meanOfRingAtEdge(rows, x, own);
  }

  private boolean isInside(Rows rows, int x) {
    return x > 0 && x < width - 1 && rows.previous != NONE && rows.next != NONE;
  }

  private double meanInside(Rows rows, int x) {
    int previous = rows.previous + x;
    int middle = rows.middle + x;
    int next = rows.next + x;
    double corners =
        (before[previous - 1] + before[previous + 1]) + (before[next - 1] + before[next + 1]);
    double sides = (before[previous] + before[next]) + (before[middle - 1] + before[middle + 1]);
    return (corners + sides) / 8;
  }

  /** The mean of the 8 cells around x, summed in the usual order, where some may be missing. */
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

  private static int within(int position, int size) {
    return position >= 0 && position < size ? position : NONE;
  }

  private static double toward(double from, double to, double share) {
    return from + share * (to - from);
  }
}
