package dev.orrery.internal.score;

import dev.orrery.Scores;
import dev.orrery.internal.keyed.KeyedRows;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ranks scores by a pass over their pages. There is no index for each write to maintain. */
public final class Rankings {
  private static final BigInteger LOWEST = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger HIGHEST = BigInteger.valueOf(Long.MAX_VALUE);

  private Rankings() {}

  public static List<Scores.Entry> first(KeyedRows scores, int count, boolean highest) {
    if (count < 0) {
      throw new IllegalArgumentException("cannot list " + count + " scores");
    }
    Comparator<Scores.Entry> ascending = Comparator.comparingLong(Scores.Entry::score);
    Comparator<Scores.Entry> order =
        (highest ? ascending.reversed() : ascending).thenComparing(Scores.Entry::holder);
    Queue<Scores.Entry> lastFirst = new PriorityQueue<>(order.reversed());
    for (int row = 0; row < scores.size() && count > 0; row++) {
      long score = scores.numberAt(row);
      Scores.Entry last = lastFirst.size() < count ? null : lastFirst.element();
      if (last == null || (highest ? score >= last.score() : score <= last.score())) {
        Scores.Entry entry = new Scores.Entry(scores.keyAt(row), score);
        if (last == null) {
          lastFirst.add(entry);
        } else if (order.compare(entry, last) < 0) {
          lastFirst.remove();
          lastFirst.add(entry);
        }
      }
    }
    return lastFirst.stream().sorted(order).toList();
  }

  public static int rank(KeyedRows scores, String holder) {
    int own = scores.find(holder);
    if (own == KeyedRows.ABSENT) {
      return 0;
    }
    long score = scores.numberAt(own);
    return 1
        + (int)
            IntStream.range(0, scores.size()).filter(row -> scores.numberAt(row) > score).count();
  }

  /** The exact sum, or the nearest long. */
  public static long total(KeyedRows scores, List<String> holders) {
    return holders.stream()
        .flatMap(holder -> Stream.ofNullable((Long) scores.get(holder)))
        .map(BigInteger::valueOf)
        .reduce(BigInteger.ZERO, BigInteger::add)
        .max(LOWEST)
        .min(HIGHEST)
        .longValue();
  }
}
