package dev.orrery.inspector.internal.figure;

import dev.orrery.inspector.internal.figure.FigureReading.Line;
import dev.orrery.internal.base.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The history and the failures of the figures. The components of its response are public API. Only
 * the clock adds to it, and the lock keeps a request's thread from seeing half a reading.
 */
final class Plots {
  private static final Logger LOG = LoggerFactory.getLogger(Plots.class);
  private static final int MAX_FAILURE = 500;

  private final FigureHistory history = new FigureHistory();

  /** The first failure of each figure, by the figure's name. */
  private final Map<String, String> failuresOfWorld = new HashMap<>();

  private final Map<String, String> failuresOfDimensions = new HashMap<>();
  private @Nullable FigureReading newest;

  private record Answer(
      long tick, List<Long> ticks, List<OfWorld> world, List<OfDimensions> dimensions) {}

  private record OfWorld(String name, @Nullable String failure, List<@Nullable Double> values) {}

  private record OfDimensions(
      String name, @Nullable String failure, int total, List<Series> lines) {}

  private record Series(String dimension, List<@Nullable Double> values) {}

  boolean wouldKeep(long tick) {
    return history.wouldKeep(tick);
  }

  boolean hasFigures() {
    return newest != null && newest.hasFigures();
  }

  synchronized void add(FigureReading reading) {
    newest = reading;
    if (reading.hasFigures()) {
      history.add(reading.tick, reading.values);
    }
    reading.thrown.forEach(
        (line, thrown) ->
            (line.dimension() == null ? failuresOfWorld : failuresOfDimensions)
                .computeIfAbsent(line.figure(), name -> report(line, reading.tick, thrown)));
  }

  private static String report(Line line, long tick, Throwable thrown) {
    String where = line.dimension() == null ? "" : " in " + Names.quote(line.dimension());
    String failure =
        "figure %s failed%s at tick %s".formatted(Names.quote(line.figure()), where, tick);
    LOG.warn("{}, so its plot has a gap; its later failures go unlogged", failure, thrown);
    String whole = failure + ": " + thrown;
    return whole.length() <= MAX_FAILURE ? whole : whole.substring(0, MAX_FAILURE) + "…";
  }

  /** The response of {@code /api/figures}. There must have been a reading. */
  synchronized Object answer() {
    FigureReading reading = Objects.requireNonNull(newest);
    return new Answer(
        reading.tick,
        history.ticks(),
        reading.figures.ofWorld().stream().map(figure -> ofWorld(figure.name())).toList(),
        reading.figures.namesOfDimensions().stream()
            .map(name -> ofDimensions(name, reading))
            .toList());
  }

  private OfWorld ofWorld(String name) {
    return new OfWorld(name, failuresOfWorld.get(name), history.valuesOf(new Line(name, null)));
  }

  private OfDimensions ofDimensions(String name, FigureReading reading) {
    List<Series> lines =
        reading.values.keySet().stream()
            .filter(line -> line.dimension() != null && line.figure().equals(name))
            .map(
                line ->
                    new Series(Objects.requireNonNull(line.dimension()), history.valuesOf(line)))
            .toList();
    return new OfDimensions(
        name, failuresOfDimensions.get(name), reading.totals.getOrDefault(name, 0), lines);
  }
}
