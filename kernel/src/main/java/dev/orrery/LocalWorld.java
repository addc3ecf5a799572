package dev.orrery;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@link World} of {@link Stepper#executeLocal}, which can run a lambda in a dimension. */
public interface LocalWorld extends World {
  /**
   * Runs a function on behalf of a dimension, like a {@link Command.InDimension}, and returns its
   * result. This world object cannot be used until the function returns.
   */
  <R extends @Nullable Object> R in(String dimension, Function<Dimension, R> work);

  /** Runs code on behalf of a dimension, as {@link #in} does, but with no result. */
  default void visit(String dimension, Consumer<Dimension> work) {
    in(
        dimension,
        inside -> {
          work.accept(inside);
          return true;
        });
  }
}
