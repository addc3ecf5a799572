package dev.orrery.runtime.internal.sweep;

import dev.orrery.WorldView;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.Figures.Figure;
import dev.orrery.runtime.internal.recording.FigureReader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The world's figures at some ticks of one run. The clock adds them, and others read them only
 * after the run's simulation has closed.
 */
final class FigureSamples {
  private static final int MAX_SIZE = 10_000_000;

  final List<Figure<WorldView>> figures;
  private final BitSet missing = new BitSet();
  private long[] ticks = new long[1];
  private double[] values;
  private int size;

  FigureSamples(List<Figure<WorldView>> figures) {
    this.figures = figures;
    values = new double[figures.size()];
  }

  /** Takes the figures, unless it has those of this tick. */
  void add(WorldView world, FigureReader reader) {
    if (size > 0 && ticks[size - 1] == world.tick()) {
      return;
    }
    if (size == MAX_SIZE) {
      throw new IllegalStateException("a run has at most " + MAX_SIZE + " samples");
    }
    if (size == ticks.length) {
      ticks = Arrays.copyOf(ticks, size + 1 + size / 2);
      values = Arrays.copyOf(values, Math.multiplyExact(ticks.length, figures.size()));
    }
    for (int i = 0; i < figures.size(); i++) {
      Double value = reader.valueOf(figures.get(i), world, world.tick());
      values[size * figures.size() + i] = value == null ? Double.NaN : value;
      missing.set(size * figures.size() + i, value == null);
    }
    ticks[size++] = world.tick();
  }

  int size() {
    return size;
  }

  long[] ticks() {
    return Arrays.copyOf(ticks, size);
  }

  double value(int sample, int figure) {
    return values[sample * figures.size() + figure];
  }

  /** A figure's value for a file, which is null and not NaN if the figure threw. */
  @Nullable Double cell(int sample, int figure) {
    return missing.get(sample * figures.size() + figure) ? null : value(sample, figure);
  }

  int numberOf(String figure) {
    List<String> names = figures.stream().map(Figure::name).toList();
    if (!names.contains(figure)) {
      throw Names.unknown("figure", figure, names);
    }
    return names.indexOf(figure);
  }
}
