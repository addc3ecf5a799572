package dev.orrery.internal.random;

import dev.orrery.RandomStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Uniform and weighted choices, and shuffles. */
public final class Choices {
  private Choices() {}

  public static <T extends @Nullable Object> T pick(RandomStream random, List<T> list) {
    if (list.isEmpty()) {
      throw new IllegalArgumentException("list must have an element to pick, and is empty");
    }
    return list.get(random.nextInt(list.size()));
  }

  /** A Fisher-Yates shuffle. It works on a copy, so that a linked list takes linear time too. */
  public static <T extends @Nullable Object> void shuffle(RandomStream random, List<T> list) {
    List<T> copy = new ArrayList<>(list);
    for (int last = copy.size() - 1; last > 0; last--) {
      Collections.swap(copy, last, random.nextInt(last + 1));
    }
    Collections.copy(list, copy);
  }

  public static int weighted(RandomStream random, double[] weights) {
    double largest = weights[indexOfLargest(weights)];
    double target = random.nextDouble() * total(weights, largest);
    // The same additions as in the total, so the sum passes the target, and never on a weight of 0.
    int index = 0;
    double sum = weights[0] / largest;
    while (sum <= target) {
      sum += weights[++index] / largest;
    }
    return index;
  }

  /** The index of the largest weight. It throws unless the weights can be drawn from. */
  private static int indexOfLargest(double[] weights) {
    int heaviest = 0;
    for (int i = 0; i < weights.length; i++) {
      if (!(weights[i] >= 0 && Double.isFinite(weights[i]))) {
        throw Require.invalid("weights[" + i + "]", "finite and 0 or more", weights[i]);
      }
      heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
    if (weights.length == 0 || weights[heaviest] == 0) {
      throw new IllegalArgumentException(
          "weights must have one that is more than 0, and "
              + (weights.length == 0 ? "there are none" : "all are 0"));
    }
    return heaviest;
  }

  /** The sum in units of the largest weight, so that none can overflow or lose bits. */
  private static double total(double[] weights, double largest) {
    double total = 0;
    for (double weight : weights) {
      total += weight / largest;
    }
    return total;
  }

  /**
   * Walker's alias method, built in Vose's way. Each index has a column of height 1, of which it
   * keeps a part and leaves the rest to one other index. Nothing changes once it is built.
   */
  public static final class AliasTable {
    private final double[] kept;
    private final int[] aliases;

    public AliasTable(double[] weights) {
      kept = weights.clone();
      aliases = new int[kept.length];
      int heaviest = indexOfLargest(kept);
      double largest = kept[heaviest];
      double mean = total(kept, largest) / kept.length;
      Arrays.setAll(kept, i -> kept[i] / largest / mean);
      // A gap that rounding leaves unfilled must not go to a weight of 0.
      Arrays.fill(aliases, heaviest);
      fillShortColumns();
    }

    public int size() {
      return kept.length;
    }

    public int draw(RandomStream random) {
      int column = random.nextInt(kept.length);
      return random.nextDouble() < kept[column] ? column : aliases[column];
    }

    private void fillShortColumns() {
      // Two stacks: the short columns from the start, and the tall ones from the end.
      int[] waiting = new int[kept.length];
      int shortEnd = 0;
      int tallStart = kept.length;
      for (int i = 0; i < kept.length; i++) {
        waiting[kept[i] < 1 ? shortEnd++ : --tallStart] = i;
      }
      while (shortEnd > 0 && tallStart < kept.length) {
        int taker = waiting[--shortEnd];
        int giver = waiting[tallStart];
        aliases[taker] = giver;
        kept[giver] = (kept[giver] + kept[taker]) - 1;
        if (kept[giver] < 1) {
          tallStart++;
          waiting[shortEnd++] = giver;
        }
      }
    }
  }
}
