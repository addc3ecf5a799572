package dev.orrery.internal.model;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.WorldView;
import dev.orrery.internal.base.Names;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model's figures, in the order of declaration. It is immutable.
 *
 * @param ofTypes those of dimensions, by the name of their type
 */
public record Figures(
    List<Figure<WorldView>> ofWorld,
    List<Scoped<String, DimensionView>> ofTypes,
    List<Scoped<Query, Resident>> ofEntities) {
  static final Figures NONE = new Figures(List.of(), List.of(), List.of());

  /** A figure that only some dimensions or entities have. */
  public record Scoped<S, T>(S scope, Figure<T> figure) {}

  /** What a figure of entities is given. */
  public record Resident(DimensionView dimension, Entity entity) {}

  public List<Figure<DimensionView>> ofType(String type) {
    return ofTypes.stream().filter(each -> each.scope.equals(type)).map(Scoped::figure).toList();
  }

  /** The names of the figures of all types of dimension, each once. */
  public List<String> namesOfDimensions() {
    return ofTypes.stream().map(each -> each.figure.name()).distinct().toList();
  }

  Figures with(Figure<WorldView> figure) {
    requireNew(ofWorld.stream(), figure, "the world");
    return new Figures(plus(ofWorld, figure), ofTypes, ofEntities);
  }

  Figures with(String type, Figure<DimensionView> figure) {
    requireNew(ofType(type).stream(), figure, "dimension type " + Names.quote(type));
    return new Figures(ofWorld, plus(ofTypes, new Scoped<>(type, figure)), ofEntities);
  }

  Figures with(Query query, Figure<Resident> figure) {
    requireNew(ofEntities.stream().map(Scoped::figure), figure, "entities");
    return new Figures(ofWorld, ofTypes, plus(ofEntities, new Scoped<>(query, figure)));
  }

  private static <T> void requireNew(Stream<Figure<T>> known, Figure<T> figure, String owner) {
    if (known.anyMatch(other -> other.name().equals(figure.name()))) {
      throw new IllegalArgumentException(
          "there are two figures of " + owner + " named " + Names.quote(figure.name()));
    }
  }

  private static <T> List<T> plus(List<T> some, T more) {
    return Stream.concat(some.stream(), Stream.of(more)).toList();
  }

  /** A number that a model works out for a world, a dimension or an entity. */
  public record Figure<T>(String name, ToDoubleFunction<T> code) {
    public Figure {
      Names.check("figure", name);
      Objects.requireNonNull(code, "figure");
    }

    /** Throws an error that names the figure if its code throws. */
    public double of(T subject) {
      try {
        return code.applyAsDouble(subject);
      } catch (RuntimeException | StackOverflowError | AssertionError e) {
        throw new IllegalStateException("figure " + Names.quote(name) + " failed: " + e, e);
      }
    }
  }

  /**
   * The values of some figures, by name. A figure that threw fails only those who read its value.
   */
  public static final class FigureValues extends AbstractMap<String, Double> {
    private final Map<String, Double> values = new LinkedHashMap<>();
    private final Map<String, IllegalStateException> failures = new LinkedHashMap<>();

    /** Works all of them out now, since a live world may not be read later. */
    public <T> FigureValues(List<Figure<T>> figures, T subject) {
      for (Figure<T> figure : figures) {
        try {
          values.put(figure.name(), figure.of(subject));
        } catch (IllegalStateException e) {
          values.put(figure.name(), Double.NaN);
          failures.put(figure.name(), e);
        }
      }
    }

    @Override
    public @Nullable Double get(@Nullable Object name) {
      IllegalStateException failure = failures.get(name);
      if (failure != null) {
        throw failure;
      }
      return values.get(name);
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
      return values.containsKey(name);
    }

    @Override
    public int size() {
      return values.size();
    }

    @Override
    public Set<String> keySet() {
      return Collections.unmodifiableSet(values.keySet());
    }

    @Override
    public Set<Entry<String, Double>> entrySet() {
      if (!failures.isEmpty()) {
        throw failures.values().iterator().next();
      }
      return Collections.unmodifiableMap(values).entrySet();
    }
  }
}
