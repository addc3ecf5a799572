package dev.orrery.internal.space;

import dev.orrery.internal.access.Found;
import dev.orrery.internal.entity.Table;

/** The points of one table, by cells that suit searches of about one radius. */
final class Bins extends PointIndex {
  /** So that the cells of three axes can be numbered in a long. */
  static final int MAX_CELLS_PER_AXIS = 1 << 20;

  /** More than rounding can shift a coordinate, as a share of its axis. */
  private static final double SLACK = 1e-12;

  private final double radius;
  private final Cut alongX;
  private final Cut alongY;
  private final Cut alongZ;

  /** An axis, cut into cells. */
  private record Cut(Axis axis, int cells, double cellsPerUnit) {
    static Cut of(Axis axis, double radius) {
      int cells = (int) Math.max(1, Math.min(axis.size() / radius, MAX_CELLS_PER_AXIS));
      return new Cut(axis, cells, cells / axis.size());
    }

    int cellOf(double at) {
      return Math.min((int) (at * cellsPerUnit), cells - 1);
    }

    /** The lowest cell in reach, which in a wrapping space may be negative. */
    int first(double at, double reach) {
      int first = (int) ((at - reach - SLACK * axis.size()) * cellsPerUnit + cells) - cells;
      return Math.max(first, axis.wraps() ? -cells : 0);
    }

    /** How many cells are in reach, from the first on. */
    int count(int first, double at, double reach) {
      int last = (int) ((at + reach + SLACK * axis.size()) * cellsPerUnit);
      return Math.min(last - first + 1, axis.wraps() ? cells : cells - first);
    }

    int wrap(int cell) {
      return cell < 0 ? cell + cells : cell < cells ? cell : cell - cells;
    }
  }

  static Bins of(PointTable entities, double radius) {
    Continuum space = entities.space;
    int[] rows = entities.placedRows();
    Bins bins =
        new Bins(
            space,
            entities.table.rows.size(),
            radius,
            Cut.of(space.alongX, radius),
            Cut.of(space.alongY, radius),
            space.axes == 3 ? Cut.of(space.alongZ, radius) : new Cut(Axis.FLAT, 1, 0));
    for (int row : rows) {
      bins.put(row, entities.x(row), entities.y(row), entities.z(row));
    }
    return bins;
  }

  private Bins(Continuum space, int rows, double radius, Cut alongX, Cut alongY, Cut alongZ) {
    super(space, rows, (long) alongX.cells * alongY.cells * alongZ.cells);
    this.radius = radius;
    this.alongX = alongX;
    this.alongY = alongY;
    this.alongZ = alongZ;
  }

  boolean suits(double wanted) {
    return wanted >= radius / 2 && wanted <= radius * 2;
  }

  @Override
  int bucketFor(double x, double y, double z) {
    return bucketOf(firstOfLine(alongY.cellOf(y), alongZ.cellOf(z)) + alongX.cellOf(x));
  }

  /** Finds each row within a sphere, in no order and perhaps more than once. */
  void gather(Table table, Sphere sphere, Found found) {
    double reach = sphere.radius;
    noteUse();
    int firstX = alongX.first(sphere.x, Math.min(reach, alongX.axis.size()));
    int firstY = alongY.first(sphere.y, Math.min(reach, alongY.axis.size()));
    int firstZ = alongZ.first(sphere.z, Math.min(reach, alongZ.axis.size()));
    int countX = alongX.count(firstX, sphere.x, Math.min(reach, alongX.axis.size()));
    int countY = alongY.count(firstY, sphere.y, Math.min(reach, alongY.axis.size()));
    int countZ = alongZ.count(firstZ, sphere.z, Math.min(reach, alongZ.axis.size()));
    long cells = (long) countX * countY * countZ;
    // One pass over the rows needs no sorting after it.
    if (cells >= table.rows.size() || (isDense() && 2 * cells >= buckets)) {
      for (int row = 0; row < Math.min(table.rows.size(), capacity); row++) {
        test(table.number, row, sphere, found);
      }
      return;
    }
    for (int z = firstZ; z < firstZ + countZ; z++) {
      for (int y = firstY; y < firstY + countY; y++) {
        long line = firstOfLine(alongY.wrap(y), alongZ.wrap(z));
        for (int x = firstX; x < firstX + countX; x++) {
          for (int at = firstNode(bucketOf(line + alongX.wrap(x))); at != 0; at = nodeAfter(at)) {
            test(table.number, at - 1, sphere, found);
          }
        }
      }
    }
  }

  private long firstOfLine(int y, int z) {
    return ((long) z * alongY.cells + y) * alongX.cells;
  }

  private void test(int table, int row, Sphere sphere, Found found) {
    if (squareOf(row, sphere) <= sphere.greatestSquare) {
      found.found(table, row);
    }
  }
}
