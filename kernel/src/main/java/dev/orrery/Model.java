package dev.orrery;

import dev.orrery.internal.model.ModelBuilder;
import java.util.List;
import java.util.function.Consumer;

/**
 * The code of a world: its kinds, its types of dimension and their hooks. A model is immutable and
 * holds no state, so any number of simulations can share one.
 */
public interface Model {
  /** Starts a model. */
  static Builder builder() {
    return new ModelBuilder();
  }

  /** The kinds, in the order in which queries visit them. */
  List<Kind> kinds();

  /** Builds a model. Each method throws {@link IllegalArgumentException} for a name used twice. */
  interface Builder {
    /** Adds kinds of entity. Any dimension can hold any of them. */
    Builder kinds(Kind... kinds);

    /** Adds a type of dimension, and one dimension of that type with the same name. */
    Builder dimension(String name, Consumer<DimensionBuilder> description);

    /** Adds a dimension of a type that was added before. */
    Builder dimension(String name, String type);

    /** Adds a type of dimension, for several dimensions to share. */
    Builder dimensionType(String name, Consumer<DimensionBuilder> description);

    /**
     * Runs for each {@linkplain Entity#setTimer entity's timer} that is due and carries this class,
     * on behalf of whichever dimension the entity is in. The record must be a {@linkplain ValueType
     * value}, and its simple name unique in the model.
     */
    <T extends Record> Builder onEntityTimer(Class<T> type, EntityTimerHook<T> hook);

    /** Makes the model. Later calls to this builder do not change it. */
    Model build();
  }

  /** See {@link Builder#onEntityTimer}. */
  @FunctionalInterface
  interface EntityTimerHook<T> {
    /** It may do all that a tick hook may. */
    void fired(Dimension dimension, Entity entity, T value);
  }
}
