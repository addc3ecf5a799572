package dev.orrery.inspector.internal.figure;

import dev.orrery.inspector.internal.figure.FigureReading.Line;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of the plots' lines over a whole run, in at most 1,000 points.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>The ticks fall into spans of one length, which doubles whenever the history is full.
 *   <li>It has the first reading of each span, and the newest of all.
 *   <li>It has only the lines of the newest reading.
 * </ul>
 */
final class FigureHistory {
  private static final int MAX_POINTS = 1_000;

  private final long[] ticks = new long[MAX_POINTS];
  private final Map<Line, double[]> lines = new HashMap<>();
  private int size;
  private long spanTicks = 1;

  /** Whether a reading of that tick would be kept once there is a later one. */
  boolean wouldKeep(long tick) {
    return size == 0 || !isInOneSpan(ticks[size - 1], tick);
  }

  void add(long tick, Map<Line, Double> values) {
    if (size > 0 && (ticks[size - 1] == tick || !isFirstOfSpan(size - 1))) {
      size--;
    }
    while (size == MAX_POINTS) {
      downsample();
    }
    lines.keySet().retainAll(values.keySet());
    values.forEach((line, value) -> lines.computeIfAbsent(line, unused -> gaps())[size] = value);
    ticks[size++] = tick;
  }

  List<Long> ticks() {
    return Arrays.stream(ticks, 0, size).boxed().toList();
  }

  /** A line's value for each of {@link #ticks}, with null for a gap. */
  List<@Nullable Double> valuesOf(Line line) {
    return Arrays.stream(Objects.requireNonNull(lines.get(line)), 0, size)
        .<@Nullable Double>mapToObj(value -> Double.isFinite(value) ? value : null)
        .toList();
  }

  private void downsample() {
    spanTicks *= 2;
    int kept = 1;
    for (int at = 1; at < size; at++) {
      if (!isInOneSpan(ticks[kept - 1], ticks[at])) {
        for (double[] values : lines.values()) {
          values[kept] = values[at];
        }
        ticks[kept++] = ticks[at];
      }
    }
    size = kept;
  }

  private boolean isFirstOfSpan(int at) {
    return at == 0 || !isInOneSpan(ticks[at - 1], ticks[at]);
  }

  private boolean isInOneSpan(long tick, long other) {
    return tick / spanTicks == other / spanTicks;
  }

  private static double[] gaps() {
    double[] values = new double[MAX_POINTS];
    Arrays.fill(values, Double.NaN);
    return values;
  }
}
