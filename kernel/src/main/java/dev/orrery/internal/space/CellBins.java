package dev.orrery.internal.space;

import dev.orrery.internal.base.Prefetch;
import dev.orrery.internal.entity.RowBatch;
import java.util.Arrays;
import java.util.stream.Stream;

/** An index of one table's points by uniform cells, sized for searches of about one radius. */
abstract class CellBins extends PointIndex {
  final AxisCells alongX;
  final AxisCells alongY;
  final AxisCells alongZ;
  final double radius;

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

  /** Offers a search the points in a range of cells. A point may be offered twice. */
  abstract void offerCells(long first, int count, SearchSphere sphere, NeighbourSearch search);

  /**
   * Prefetches a range of cells, and returns a meaningless sum. The cache misses of several ranges
   * then overlap, which takes a third off searches among a million points.
   */
  long fetch(long first, int count) {
    return 0;
  }

  /** Offers a search every point. */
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
    int from = search.size;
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
    search.accept(from, this);
  }

  final long firstOfLine(int y, int z) {
    return ((long) z * alongY.cells() + y) * alongX.cells();
  }

  /** Turns counts into the end of each range. Filling a range backwards then leaves its start. */
  static void turnIntoEnds(int[] counts, int from, int to, int start) {
    int end = start;
    for (int i = from; i < to; i++) {
      end += counts[i];
      counts[i] = end;
    }
  }

  /**
   * Keeps a linked list of points for each cell, and so can follow moves. The points start in the
   * order of their cells, so a search finds them in a few lines of the cache. Each keeps its slot,
   * and the index is built again once they have mingled.
   */
  static final class Chained extends CellBins {
    /** The order of fewer points than this does not matter. */
    private static final int MANY = 20_000;

    /** How many points of a cell are prefetched. More would not stay in the cache. */
    private static final int MOST_PREFETCHED = 6;

    private final Buckets chains;
    private final int[] slotOfRow;
    private final int[] rowOfSlot;

    /** How many points have changed their cell. */
    private int crossings;

    Chained(PointTable entities, double radius) {
      super(entities, Buckets.capacityFor(entities.table.rows.size()), radius);
      int rows = table.rows.size();
      chains = new Buckets(rows, cellsFor(entities.space, radius), null);
      slotOfRow = new int[capacity];
      rowOfSlot = new int[capacity];
      int shift = Integer.SIZE - Integer.numberOfLeadingZeros(chains.buckets / capacity);
      int[] ends = new int[(chains.buckets >>> shift) + 1];
      entities.forEachPlaced((row, x, y, z) -> slotOfRow[row] = bucketOf(x, y, z) >>> shift);
      for (int row = 0; row < rows; row++) {
        ends[slotOfRow[row]]++;
      }
      turnIntoEnds(ends, 0, ends.length, 0);
      for (int row = 0; row < capacity; row++) {
        slotOfRow[row] = row < rows ? --ends[slotOfRow[row]] : row;
        rowOfSlot[slotOfRow[row]] = row;
      }
      Arrays.fill(points, Double.NaN);
      entities.forEachPlaced((row, x, y, z) -> store(slotOfRow[row], x, y, z));
      for (int slot = 0; slot < rows; slot++) {
        int bucket = bucketOfSlot(slot);
        if (bucket >= 0) {
          chains.link(slot, bucket);
        }
      }
    }

    /** The bucket of a point, or -1 if its x is NaN. */
    private int bucketOf(double x, double y, double z) {
      return Double.isNaN(x) ? -1 : chains.bucketOf(cellOf(x, y, z));
    }

    private int bucketOfSlot(int slot) {
      int at = axes * slot;
      return bucketOf(points[at], points[at + 1], axes == 3 ? points[at + 2] : 0);
    }

    @Override
    boolean takes(int row) {
      return super.takes(row) && (crossings <= capacity || capacity < MANY);
    }

    @Override
    void put(int row, double x, double y, double z) {
      int slot = slotOfRow[row];
      int from = bucketOfSlot(slot);
      int to = bucketOf(x, y, z);
      store(slot, x, y, z);
      if (to != from) {
        crossings++;
        if (from >= 0) {
          chains.unlink(slot, from);
        }
        if (to >= 0) {
          chains.link(slot, to);
        }
      }
    }

    /** It walks the nine cells around every point in step, in the point's own plane. */
    @Override
    void prefetch(RowBatch batch, double[] xs, double[] ys, double[] zs) {
      int[] rows = batch.rows();
      Arrays.setAll(rows, i -> Math.min(rows[i], capacity - 1));
      batch.sink += Prefetch.cells(slotOfRow, rows, rows.length, 0);
      int[] nodes = bucketsAround(xs, ys, zs);
      int[] centres = new int[nodes.length];
      Arrays.setAll(centres, i -> i / 9);
      int[] found = new int[nodes.length];
      double[] allX = new double[nodes.length];
      chains.toFirstNodes(nodes);
      int count = Buckets.dropEnds(nodes, centres, nodes.length);
      for (int depth = 0; depth < MOST_PREFETCHED && count > 0; depth++) {
        for (int i = 0; i < count; i++) {
          allX[i] = points[axes * (nodes[i] - 1)];
        }
        int near = 0;
        for (int i = 0; i < count; i++) {
          double dx = allX[i] - xs[centres[i]];
          double dy = points[axes * (nodes[i] - 1) + 1] - ys[centres[i]];
          found[near] = nodes[i] - 1;
          near += (int) (Double.doubleToRawLongBits(dx * dx + dy * dy - radius * radius) >>> 63);
        }
        batch.sink += Prefetch.cells(rowOfSlot, nodes, count, -1);
        for (int i = 0; i < near; i++) {
          found[i] = rowOfSlot[found[i]];
        }
        batch.prefetch(table, found, near);
        chains.toNextNodes(nodes, count);
        count = Buckets.dropEnds(nodes, centres, count);
      }
    }

    private int[] bucketsAround(double[] xs, double[] ys, double[] zs) {
      int[] buckets = new int[9 * xs.length];
      long last = firstOfLine(alongY.cells() - 1, alongZ.cells() - 1) + alongX.cells() - 1;
      for (int i = 0; i < xs.length; i++) {
        long middle = cellOf(xs[i], ys[i], zs[i]);
        for (int line = 0; line < 3; line++) {
          long left = middle + (line - 1L) * alongX.cells() - 1;
          boolean isInside = left >= 0 && left + 2 <= last;
          for (int step = 0; step < 3 && isInside; step++) {
            buckets[9 * i + 3 * line + step] = chains.bucketOf(left + step);
          }
        }
      }
      return buckets;
    }

    @Override
    void offerCells(long first, int count, SearchSphere sphere, NeighbourSearch search) {
      for (int i = 0; i < count; i++) {
        int bucket = chains.bucketOf(first + i);
        for (int node = chains.firstNode(bucket); node != 0; node = chains.nodeAfter(node)) {
          search.offer(rowOfSlot[node - 1], node - 1, squareOf(node - 1, sphere));
        }
      }
    }

    @Override
    void offerAll(SearchSphere sphere, NeighbourSearch search) {
      for (int row = 0; row < Math.min(table.rows.size(), capacity); row++) {
        int slot = slotOfRow[row];
        if (!Double.isNaN(points[axes * slot])) {
          search.offer(row, slot, squareOf(slot, sphere));
        }
      }
    }
  }

  /**
   * Keeps the points sorted by cell, so that a search reads a few ranges of memory where linked
   * lists would miss the cache at every link. It cannot follow a move, and so is for parallel
   * loops.
   */
  static final class Sorted extends CellBins {
    /** Sorting first into this many bands of cells keeps both passes within the caches. */
    private static final int BANDS = 128;

    /** The first slot of each cell, and then the number of slots. */
    private final int[] starts;

    private final int[] rowOfSlot;

    /** Builds the index. {@link Buckets#isDense(int, long)} must hold for its cells. */
    Sorted(PointTable entities, double radius) {
      super(entities, entities.table.livingCount(), radius);
      int cells = (int) cellsFor(entities.space, radius);
      starts = new int[cells + 1];
      rowOfSlot = new int[capacity];
      int shift = Integer.SIZE - Integer.numberOfLeadingZeros(cells / BANDS);
      int[] bands = new int[BANDS + 1];
      entities.forEachPlaced((row, x, y, z) -> bands[(int) cellOf(x, y, z) >>> shift]++);
      turnIntoEnds(bands, 0, bands.length, 0);
      entities.forEachPlaced(
          (row, x, y, z) -> fill(--bands[(int) cellOf(x, y, z) >>> shift], row, x, y, z));
      for (int band = 0; band << shift < cells; band++) {
        sort(bands[band], bands[band + 1], band << shift, Math.min(cells, (band + 1) << shift));
      }
      starts[cells] = bands[BANDS];
    }

    /** Sorts a range of slots, which hold all the points of a range of cells. */
    private void sort(int firstSlot, int endSlot, int firstCell, int endCell) {
      double[] at = Arrays.copyOfRange(points, axes * firstSlot, axes * endSlot);
      int[] rows = Arrays.copyOfRange(rowOfSlot, firstSlot, endSlot);
      int[] cells = new int[rows.length];
      for (int i = 0; i < rows.length; i++) {
        cells[i] = (int) cellOf(at[axes * i], at[axes * i + 1], axes == 3 ? at[axes * i + 2] : 0);
        starts[cells[i]]++;
      }
      turnIntoEnds(starts, firstCell, endCell, firstSlot);
      for (int i = 0; i < rows.length; i++) {
        fill(--starts[cells[i]], rows[i], at[axes * i], at[axes * i + 1], at[axes * (i + 1) - 1]);
      }
    }

    private void fill(int slot, int row, double x, double y, double z) {
      rowOfSlot[slot] = row;
      store(slot, x, y, z);
    }

    @Override
    void put(int row, double x, double y, double z) {
      throw new UnsupportedOperationException("a sorted index cannot be updated");
    }

    @Override
    long fetch(long first, int count) {
      int start = starts[(int) first];
      int end = starts[(int) first + count];
      if (start == end) {
        return 0;
      }
      int span = axes * (end - start) - 1;
      long sum = (long) rowOfSlot[start] + rowOfSlot[end - 1];
      for (int quarter = 0; quarter <= 4; quarter++) {
        sum += (long) points[axes * start + (span >> 2) * quarter];
      }
      return sum;
    }

    @Override
    boolean takes(int row) {
      return false;
    }

    @Override
    void offerCells(long first, int count, SearchSphere sphere, NeighbourSearch search) {
      for (int slot = starts[(int) first], end = starts[(int) first + count]; slot < end; slot++) {
        search.offer(rowOfSlot[slot], slot, squareOf(slot, sphere));
      }
    }

    @Override
    void offerAll(SearchSphere sphere, NeighbourSearch search) {
      offerCells(0, starts.length - 1, sphere, search);
    }
  }
}
