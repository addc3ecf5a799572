package dev.orrery.internal.space;

/** An axis, cut into cells. */
record AxisCells(Axis axis, int cells, double cellsPerUnit) {
  /** The most cells of an axis, so that those of three axes can be numbered in a long. */
  static final int MAX_CELLS = 1 << 20;

  /** Cuts an axis into at most {@code mostCells} cells, each at least {@code width} wide. */
  static AxisCells of(Axis axis, double width, int mostCells) {
    int cells =
        axis.equals(Axis.FLAT) ? 1 : (int) Math.max(1, Math.min(axis.size() / width, mostCells));
    return new AxisCells(axis, cells, cells / axis.size());
  }

  int cellOf(double at) {
    return Math.min((int) ((at - axis.min()) * cellsPerUnit), cells - 1);
  }

  /** The lowest cell in reach, which in a wrapping space may be negative. */
  int first(double at, double radius) {
    int first = (int) ((at - axis.min() - reach(radius)) * cellsPerUnit + 2 * cells) - 2 * cells;
    return Math.max(first, axis.wraps() ? -cells : 0);
  }

  /** How many cells are in reach, from the first on. */
  int count(int first, double at, double radius) {
    int last = (int) ((at - axis.min() + reach(radius)) * cellsPerUnit);
    return Math.min(last - first + 1, axis.wraps() ? cells : cells - first);
  }

  int wrap(int cell) {
    return GridExtent.wrap(cell, cells);
  }

  private double reach(double radius) {
    return (radius < axis.size() ? radius : axis.size()) + axis.slack();
  }
}
