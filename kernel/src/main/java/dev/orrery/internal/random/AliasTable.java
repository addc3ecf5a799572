package dev.orrery.internal.random;

import dev.orrery.RandomStream;
import java.util.Arrays;

/**
 * Walker's alias method, built in Vose's way. Each index has a column of height 1, of which it
 * keeps a part and leaves the rest to one other index. Nothing changes once it is built.
 */
public final class AliasTable {
  private final double[] kept;
  private final int[] aliases;

  public AliasTable(double[] weights) {
    kept = weights.clone();
    aliases = new int[kept.length];
    int heaviest = Choices.heaviest(kept);
    double largest = kept[heaviest];
    double mean = Choices.total(kept, largest) / kept.length;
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
