package dev.orrery.internal.random;

import dev.orrery.RandomStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Choices among things that the caller lists. */
public final class Choices {
  private Choices() {}

  public static <T extends @Nullable Object> T pick(RandomStream random, List<T> list) {
    if (list.isEmpty()) {
      throw new IllegalArgumentException("list must have an element to pick, and is empty");
    }
    return list.get(random.nextInt(list.size()));
  }

  /** Fisher and Yates's method, on a copy, so that a linked list takes linear time too. */
  public static <T extends @Nullable Object> void shuffle(RandomStream random, List<T> list) {
    List<T> copy = new ArrayList<>(list);
    for (int last = copy.size() - 1; last > 0; last--) {
      Collections.swap(copy, last, random.nextInt(last + 1));
    }
    Collections.copy(list, copy);
  }

  public static int weighted(RandomStream random, double[] weights) {
    double largest = weights[heaviest(weights)];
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
  static int heaviest(double[] weights) {
    int heaviest = 0;
    for (int i = 0; i < weights.length; i++) {
      if (!(weights[i] >= 0 && Double.isFinite(weights[i]))) {
        throw Require.refusal("weights[" + i + "]", "finite and 0 or more", weights[i]);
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

  /** In units of the largest weight, so that huge ones cannot overflow, nor tiny ones lose bits. */
  static double total(double[] weights, double largest) {
    double total = 0;
    for (double weight : weights) {
      total += weight / largest;
    }
    return total;
  }
}
