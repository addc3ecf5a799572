package dev.orrery.internal.layer;

import dev.orrery.Box;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a layer is cut into pages, from the lowest corner of its bounds. It is layout alone.
 *
 * @param bitsX a page is 2 to the power of this wide, and likewise for the others
 */
public record Tiling(Box bounds, int bitsX, int bitsY, int bitsZ) {
  /** Smaller pages would be cheaper to copy, but would compress worse, and swell a save's index. */
  private static final int PAGE_BYTES = 32 << 10;

  private static final int TILE_CELLS = 4096;

  /** A test of each row of a box, which it gets by where the row starts in its page. */
  interface RowTest {
    boolean test(int index, int y, int z);
  }

  /** Pages as near to cubes as the bounds allow, and no larger than a small layer needs. */
  public static Tiling of(LayerSpec spec) {
    return of(spec.bounds(), PAGE_BYTES / spec.type().bytes);
  }

  /** The tiles that a parallel loop cuts a box into. Unlike pages, they are part of the result. */
  public static List<Box> tilesOf(Box box) {
    Tiling tiling = of(box, TILE_CELLS);
    return tiling.keysIn(box).stream().map(tiling::boxOf).toList();
  }

  private static Tiling of(Box bounds, int mostCells) {
    long[] sizes = {bounds.width(), bounds.height(), bounds.depth()};
    int[] bits = new int[sizes.length];
    int left = Integer.numberOfTrailingZeros(mostCells);
    for (int turn = 0, turns = left * sizes.length; turn < turns && left > 0; turn++) {
      int axis = turn % sizes.length;
      if (1L << bits[axis] < sizes[axis]) {
        bits[axis]++;
        left--;
      }
    }
    return new Tiling(bounds, bits[0], bits[1], bits[2]);
  }

  public int pageCells() {
    return 1 << (bitsX + bitsY + bitsZ);
  }

  PageKey keyOf(int x, int y, int z) {
    return new PageKey(
        (x - bounds.minX()) >>> bitsX,
        (y - bounds.minY()) >>> bitsY,
        (z - bounds.minZ()) >>> bitsZ);
  }

  /** The page that holds a cell, if it has one. */
  @Nullable Page pageOf(PageMap pages, int x, int y, int z) {
    return pages.get(
        (x - bounds.minX()) >>> bitsX,
        (y - bounds.minY()) >>> bitsY,
        (z - bounds.minZ()) >>> bitsZ);
  }

  /** Where a cell is in its page. */
  public int indexOf(int x, int y, int z) {
    int row = low(z - bounds.minZ(), bitsZ) << bitsY | low(y - bounds.minY(), bitsY);
    return row << bitsX | low(x - bounds.minX(), bitsX);
  }

  /** The cells of the page that holds a cell, as far as they are within the bounds. */
  public Box pageAround(int x, int y, int z) {
    return boxOf(keyOf(x, y, z));
  }

  Box boxOf(PageKey key) {
    int x = bounds.minX() + (key.x() << bitsX);
    int y = bounds.minY() + (key.y() << bitsY);
    int z = bounds.minZ() + (key.z() << bitsZ);
    return new Box(
        x,
        y,
        z,
        last(x, bitsX, bounds.maxX()),
        last(y, bitsY, bounds.maxY()),
        last(z, bitsZ, bounds.maxZ()));
  }

  /** How many pages a box reaches into. */
  double countIn(Box box) {
    PageKey first = keyOf(box.minX(), box.minY(), box.minZ());
    PageKey last = keyOf(box.maxX(), box.maxY(), box.maxZ());
    return (last.x() - first.x() + 1.0)
        * (last.y() - first.y() + 1.0)
        * (last.z() - first.z() + 1.0);
  }

  List<PageKey> keysIn(Box box) {
    PageKey first = keyOf(box.minX(), box.minY(), box.minZ());
    PageKey last = keyOf(box.maxX(), box.maxY(), box.maxZ());
    List<PageKey> keys = new ArrayList<>();
    for (int z = first.z(); z <= last.z(); z++) {
      for (int y = first.y(); y <= last.y(); y++) {
        for (int x = first.x(); x <= last.x(); x++) {
          keys.add(new PageKey(x, y, z));
        }
      }
    }
    return keys;
  }

  boolean allRows(Box part, RowTest test) {
    for (long z = part.minZ(); z <= part.maxZ(); z++) {
      for (long y = part.minY(); y <= part.maxY(); y++) {
        if (!test.test(indexOf(part.minX(), (int) y, (int) z), (int) y, (int) z)) {
          return false;
        }
      }
    }
    return true;
  }

  private static int low(int offset, int bits) {
    return offset & ((1 << bits) - 1);
  }

  private static int last(int first, int bits, int max) {
    return (int) Math.min(first + (1L << bits) - 1, max);
  }
}
