package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.base.Hasher;
import java.util.HashMap;
import java.util.Map;

/**
 * The checksum of a live layer, which reads again only the pages that have been written.
 *
 * <p>It is a sum over the cells of how each differs from the blank one, times an odd weight for its
 * position. So blank cells add nothing, and the sum depends neither on which pages exist, nor on
 * how the layer is cut into them.
 */
final class LayerChecksum {
  private final PageMap pages;
  private final Tiling tiling;
  private final double blank;
  private final Map<PageKey, Long> terms = new HashMap<>();
  private long total;

  LayerChecksum(PageMap pages, Tiling tiling, double blank) {
    this.pages = pages;
    this.tiling = tiling;
    this.blank = blank;
    total = Double.doubleToLongBits(blank);
    pages.seal();
    pages.pages().forEach(page -> update(page.key));
  }

  /** The sum as the layer is now. No hook may be running. */
  long value() {
    for (PageKey key : pages.seal()) {
      update(key);
    }
    return total;
  }

  private void update(PageKey key) {
    Page page = pages.get(key);
    long term = page == null ? 0 : termOf(tiling.boxOf(key), page.peek());
    Long before = page == null ? terms.remove(key) : terms.put(key, term);
    total += term - (before == null ? 0 : before);
  }

  private long termOf(Box box, Object cells) {
    long[] weights = new long[(int) box.width()];
    long allWeights = 0;
    for (int i = 0; i < weights.length; i++) {
      weights[i] = Hasher.mix(Hasher.GOLDEN_GAMMA + box.minX() + i) | 1;
      allWeights += weights[i];
    }
    boolean isReal = cells instanceof float[] || cells instanceof double[];
    long ofBlankRow = allWeights * (isReal ? scatter(blank) : (long) blank);
    long sum = 0;
    for (long z = box.minZ(); z <= box.maxZ(); z++) {
      long ofPlane = new Hasher().add(z).value();
      for (long y = box.minY(); y <= box.maxY(); y++) {
        long ofRow = weighted(cells, tiling.indexOf(box.minX(), (int) y, (int) z), weights);
        sum += (ofRow - ofBlankRow) * (Hasher.mix(ofPlane + y) | 1);
      }
    }
    return sum;
  }

  private static long weighted(Object cells, int start, long[] weights) {
    long sum = 0;
    if (cells instanceof byte[] bytes) {
      for (int i = 0; i < weights.length; i++) {
        sum += weights[i] * bytes[start + i];
      }
    } else if (cells instanceof short[] shorts) {
      for (int i = 0; i < weights.length; i++) {
        sum += weights[i] * shorts[start + i];
      }
    } else if (cells instanceof int[] ints) {
      for (int i = 0; i < weights.length; i++) {
        sum += weights[i] * ints[start + i];
      }
    } else if (cells instanceof float[] floats) {
      for (int i = 0; i < weights.length; i++) {
        sum += weights[i] * scatter(floats[start + i]);
      }
    } else {
      double[] doubles = (double[]) cells;
      for (int i = 0; i < weights.length; i++) {
        sum += weights[i] * scatter(doubles[start + i]);
      }
    }
    return sum;
  }

  /** Reals often differ only in their high bits, of which a product would keep too few. */
  private static long scatter(double value) {
    long bits = Double.doubleToLongBits(value);
    long folded = (bits ^ (bits >>> Integer.SIZE)) * Hasher.GOLDEN_GAMMA;
    return folded ^ (folded >>> Integer.SIZE);
  }
}
