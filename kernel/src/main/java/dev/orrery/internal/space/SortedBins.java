package dev.orrery.internal.space;

import java.util.Arrays;

/**
 * Points in the order of their cells, so that a search reads a few stretches of memory, where
 * chains would miss the cache at every link. It cannot follow a move, and so is for parallel loops.
 */
final class SortedBins extends CellBins {
  /** Sorting first into this many bands of cells keeps both passes within the caches. */
  private static final int BANDS = 128;

  /** The first slot of each cell, and then the number of slots. */
  private final int[] starts;

  private final int[] rowOfSlot;

  /** There must be few enough cells for each to have memory. */
  SortedBins(PointTable entities, double radius) {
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

  /** Each range then fills from its end, which leaves its start. */
  private static void turnIntoEnds(int[] counts, int from, int to, int start) {
    int end = start;
    for (int i = from; i < to; i++) {
      end += counts[i];
      counts[i] = end;
    }
  }

  private void fill(int slot, int row, double x, double y, double z) {
    rowOfSlot[slot] = row;
    store(slot, x, y, z);
  }

  @Override
  void put(int row, double x, double y, double z) {
    throw new UnsupportedOperationException("it takes no moves");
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
