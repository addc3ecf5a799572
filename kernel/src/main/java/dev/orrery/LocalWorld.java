package dev.orrery;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The world as {@link Stepper#executeLocal} gives it, which also lets a lambda into a dimension.
 */
public interface LocalWorld extends World {
  /** As running a {@link Command.InDimension}. This world cannot be used until the work returns. */
  <R extends @Nullable Object> R in(String dimension, Function<Dimension, R> work);
}
