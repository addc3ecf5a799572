package dev.orrery.internal.space;

import java.util.stream.Stream;

/** The points of one table, by cells that suit searches of about one radius. */
abstract class CellBins extends PointIndex {
  final AxisCells alongX;
  private final AxisCells alongY;
  private final AxisCells alongZ;
  private final double radius;

  CellBins(PointTable entities, int capacity, double radius) {
    super(entities, capacity);
    this.radius = radius;
    alongX = AxisCells.of(axisX, radius, AxisCells.MAX_CELLS);
    alongY = AxisCells.of(axisY, radius, AxisCells.MAX_CELLS);
    alongZ = AxisCells.of(axisZ, radius, AxisCells.MAX_CELLS);
  }

  static long cellsFor(ContinuousState space, double radius) {
    return Stream.of(space.alongX, space.alongY, space.alongZ)
        .mapToLong(axis -> AxisCells.of(axis, radius, AxisCells.MAX_CELLS).cells())
        .reduce(1, Math::multiplyExact);
  }

  /** Offers the search what is within the sphere in a run of cells, perhaps with some twice. */
  abstract void offerCells(long first, int count, SearchSphere sphere, NeighbourSearch search);

  /**
   * Reads some of what a run of cells holds, and gives a number that means nothing. The cache
   * misses of several runs then overlap, which took a third off the searches of a million points.
   */
  long fetch(long first, int count) {
    return 0;
  }

  /** The same for all cells. */
  abstract void offerAll(SearchSphere sphere, NeighbourSearch search);

  @Override
  final boolean suits(double wanted) {
    return isAbout(wanted, radius);
  }

  final long cellOf(double x, double y, double z) {
    return firstOfLine(alongY.cellOf(y), alongZ.cellOf(z)) + alongX.cellOf(x);
  }

  @Override
  final void gather(SearchSphere sphere, NeighbourSearch search) {
    noteUse();
    int from = search.count();
    int firstX = alongX.first(sphere.x, sphere.radius);
    int firstY = alongY.first(sphere.y, sphere.radius);
    int firstZ = alongZ.first(sphere.z, sphere.radius);
    int countX = alongX.count(firstX, sphere.x, sphere.radius);
    int countY = alongY.count(firstY, sphere.y, sphere.radius);
    int countZ = alongZ.count(firstZ, sphere.z, sphere.radius);
    long cells = (long) countX * countY * countZ;
    if (cells >= table.rows.size()
        || 2 * cells >= (long) alongX.cells() * alongY.cells() * alongZ.cells()) {
      offerAll(sphere, search);
    } else {
      int start = alongX.wrap(firstX);
      int beforeSeam = Math.min(countX, alongX.cells() - start);
      for (int y = firstY; y < firstY + countY && countZ == 1; y++) {
        search.sink += fetch(firstOfLine(alongY.wrap(y), alongZ.wrap(firstZ)) + start, beforeSeam);
      }
      for (int z = firstZ; z < firstZ + countZ; z++) {
        for (int y = firstY; y < firstY + countY; y++) {
          long line = firstOfLine(alongY.wrap(y), alongZ.wrap(z));
          offerCells(line + start, beforeSeam, sphere, search);
          if (beforeSeam < countX) {
            offerCells(line, countX - beforeSeam, sphere, search);
          }
        }
      }
    }
    search.settle(from, this);
  }

  private long firstOfLine(int y, int z) {
    return ((long) z * alongY.cells() + y) * alongX.cells();
  }
}
