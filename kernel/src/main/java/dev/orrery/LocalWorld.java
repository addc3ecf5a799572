package dev.orrery;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The world as {@link Stepper#executeLocal} gives it, which also lets a lambda into a dimension.
 */
public interface LocalWorld extends World {
  /** As running a {@link Command.InDimension}. This world cannot be used until the work returns. */
  <R extends @Nullable Object> R in(String dimension, Function<Dimension, R> work);

  /** The same for work that has no answer. */
  default void visit(String dimension, Consumer<Dimension> work) {
    in(
        dimension,
        inside -> {
          work.accept(inside);
          return true;
        });
  }
}
