package dev.orrery.inspector.internal.figure;

import dev.orrery.DimensionView;
import dev.orrery.WorldView;
import dev.orrery.internal.model.Figures;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The figures at one boundary. It does not change once it is made. */
final class FigureReading {
  private static final int MAX_DIMENSIONS = 8;

  final Figures figures;
  final long tick;

  /** The value of each line, with the oldest dimension first. A figure that threw has NaN. */
  final Map<Line, Double> values = new LinkedHashMap<>();

  final Map<Line, Throwable> thrown = new LinkedHashMap<>();

  /** How many dimensions have each figure, with those that were not read. */
  final Map<String, Integer> totals = new HashMap<>();

  /** A line of a plot: one figure of one dimension or, with null, of the world. */
  record Line(String figure, @Nullable String dimension) {}

  FigureReading(Figures figures, WorldView world) {
    this.figures = figures;
    tick = world.tick();
    figures.ofWorld().forEach(figure -> read(new Line(figure.name(), null), figure, world));
    if (!figures.ofTypes().isEmpty()) {
      world.dimensions().forEach(this::read);
    }
  }

  boolean hasFigures() {
    return !figures.ofWorld().isEmpty() || !figures.ofTypes().isEmpty();
  }

  private void read(DimensionView dimension) {
    for (Figures.Figure<DimensionView> figure : figures.ofType(dimension.type())) {
      if (totals.merge(figure.name(), 1, Integer::sum) <= MAX_DIMENSIONS) {
        read(new Line(figure.name(), dimension.name()), figure, dimension);
      }
    }
  }

  private <T> void read(Line line, Figures.Figure<T> figure, T subject) {
    try {
      values.put(line, figure.code().applyAsDouble(subject));
    } catch (Throwable failure) {
      // Even an Error, which would stop a simulation that runs well while nobody watches.
      values.put(line, Double.NaN);
      thrown.put(line, failure);
    }
  }
}
