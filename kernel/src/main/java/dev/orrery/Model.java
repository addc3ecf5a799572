package dev.orrery;

import dev.orrery.internal.model.ModelBuilder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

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

  /** The parameters, in the order of declaration. */
  List<Parameter<?>> parameters();

  /**
   * Builds a model. Each method throws {@link IllegalArgumentException} for a name with two
   * meanings. Names of any sort that start with {@code orrery.} are kept for Orrery, those of
   * random streams too.
   */
  interface Builder {
    /** Adds kinds of entity. Any dimension can hold any of them. */
    Builder kinds(Kind... kinds);

    /** Adds a type of dimension, and one dimension of that type with the same name. */
    Builder dimension(String name, Consumer<DimensionBuilder> description);

    /** Adds a dimension of a type that was added before. */
    Builder dimension(String name, String type);

    /** The same for a type whose create hook takes a value. */
    Builder dimension(String name, String type, Record creation);

    /** Adds a type of dimension, for several dimensions to share or for commands to add. */
    Builder dimensionType(String name, Consumer<DimensionBuilder> description);

    /**
     * Runs for each {@linkplain Entity#setTimer entity's timer} that is due and carries this class,
     * on behalf of whichever dimension the entity is in. The record must be a {@linkplain ValueType
     * value}, and its simple name unique in the model.
     */
    <T extends Record> Builder onEntityTimer(Class<T> type, EntityHook<T> hook);

    /**
     * Lets the host {@linkplain Stepper#send(EntityId, Record) send} to entities of these kinds.
     */
    Builder addressable(Kind... kinds);

    /**
     * Runs for each message of this class from the host to an entity, on behalf of whichever
     * dimension the entity is in. The record must be as for {@link #onEntityTimer}.
     */
    <T extends Record> Builder onEntityMessage(Class<T> type, EntityHook<T> hook);

    /** Adds fields that the world holds once. They hold no references. See {@link SharedState}. */
    Builder shared(Field... fields);

    /** Adds parameters. */
    Builder parameters(Parameter<?>... parameters);

    /**
     * Adds a number that describes the world, for data files, plots and sweeps. It is worked out
     * between ticks, on any thread and only when it is wanted, so it must depend on the view alone.
     * NaN means that there is no value.
     */
    Builder figure(String name, ToDoubleFunction<WorldView> figure);

    /** The same for each entity that matches, with the dimension that it is in. */
    Builder figure(String name, Query of, ToDoubleBiFunction<DimensionView, Entity> figure);

    /** Adds a storage that all dimensions read, and that only commands change. */
    Builder sharedStorage(Storage<?> storage);

    /**
     * The same, but {@code home}, one of the model's dimensions, may also change it in its hooks.
     */
    Builder sharedStorage(Storage<?> storage, String home);

    /** Adds objectives that a new world starts with. */
    Builder objectives(String... names);

    /** Adds records that implement {@link Command}. Their simple names are unique in the model. */
    Builder commands(Class<?>... types);

    /** Adds records that the model may emit. Their simple names are unique in the model. */
    Builder events(Class<?>... types);

    /**
     * Raises the model's version, which starts as 1, and says how saves of the version before
     * become this one's. Keep every such call, in rising order, for as long as older saves may turn
     * up.
     */
    Builder version(int version, Consumer<Upgrade> changes);

    /**
     * Lets state that the host keeps outside the world join snapshots and saves. It is not in the
     * state hash, and a journal does not record it.
     *
     * @param capture runs at the boundary of each snapshot, while no hook does. The tick waits for
     *     it and for the type's codec. If it throws, that snapshot or save fails.
     * @param restore runs before the start hooks of a simulation that starts from one
     */
    <T> Builder hostState(String name, ValueType<T> type, Supplier<T> capture, Consumer<T> restore);

    /** Lets a part of a model, such as {@code Weather::addTo}, add what it needs. */
    default Builder with(Consumer<Builder> part) {
      part.accept(this);
      return this;
    }

    /** Makes the model. Later calls to this builder do not change it. */
    Model build();
  }

  /** See {@link Builder#onEntityTimer} and {@link Builder#onEntityMessage}. */
  @FunctionalInterface
  interface EntityHook<T> {
    /** It may do all that a tick hook may. */
    void run(Dimension dimension, Entity entity, T value);
  }
}
