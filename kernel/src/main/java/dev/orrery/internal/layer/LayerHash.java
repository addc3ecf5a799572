package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.base.Hasher;

/**
 * A layer's part of the state hash: a sum over the cells that are not blank, which no layout
 * changes.
 */
final class LayerHash {
  private LayerHash() {}

  static long of(PageMap pages, Tiling tiling, double blank) {
    long blankBits = Double.doubleToLongBits(blank);
    return pages.pages().mapToLong(page -> sumOf(page, tiling, blankBits)).sum();
  }

  private static long sumOf(Page page, Tiling tiling, long blank) {
    Box box = tiling.boxOf(page.key);
    Object cells = page.peek();
    long[] sum = {0};
    tiling.allRows(
        box,
        (index, y, z) -> {
          long position = new Hasher().add(y).add(z).value() + box.minX() * Hasher.GOLDEN_GAMMA;
          long ofRow = 0;
          for (int i = index, end = index + (int) box.width(); i < end; i++) {
            long bits = Double.doubleToLongBits(CellType.get(cells, i));
            ofRow += bits == blank ? 0 : Hasher.mix(position ^ bits);
            position += Hasher.GOLDEN_GAMMA;
          }
          sum[0] += ofRow;
          return true;
        });
    return sum[0];
  }
}
