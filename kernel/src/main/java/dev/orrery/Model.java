package dev.orrery;

import dev.orrery.internal.model.ModelBuilder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The code of a world: its kinds, its types of dimension and their hooks. A model is immutable and
 * holds no state, so any number of simulations can share one.
 */
public interface Model {
  /** A builder for a new model. */
  static Builder builder() {
    return new ModelBuilder();
  }

  /** The kinds, in the order in which queries visit them. */
  List<Kind> kinds();

  /** The parameters, in the order of declaration. */
  List<Parameter<?>> parameters();

  /**
   * Builds a model. Each method throws {@link IllegalArgumentException} if one name is given to two
   * different things. Names of any sort that start with {@code orrery.} are kept for Orrery, those
   * of random streams too.
   */
  interface Builder {
    /** Adds kinds of entity. Any dimension can hold any of them. */
    Builder kinds(Kind... kinds);

    /** Adds a type of dimension, and one dimension of that type with the same name. */
    Builder dimension(String name, Consumer<DimensionBuilder> description);

    /** Adds a dimension of a type that was added before. */
    Builder dimension(String name, String type);

    /** Adds a dimension of a type that was added before, with a value for its create hook. */
    Builder dimension(String name, String type, Record creation);

    /** Adds a type of dimension, for several dimensions to share or for commands to add. */
    Builder dimensionType(String name, Consumer<DimensionBuilder> description);

    /**
     * Adds a hook for each due {@linkplain Entity#setTimer entity timer} that carries this class.
     * It runs among the timers of whichever dimension the entity is in, on that dimension's behalf,
     * and may do all that a tick hook may. The record must be a {@linkplain ValueType value}, and
     * its simple name unique in the model.
     */
    <T extends Record> Builder onEntityTimer(Class<T> type, EntityHook<T> hook);

    /**
     * Adds a hook that runs once for each entity of these kinds that is removed, by {@link
     * Entity#remove} or with its dimension. A teleport is no end, and nor is {@link World#takeOut}.
     *
     * <p>It runs when the hook that removed the entity has returned, in the order of the removals,
     * and is undone with a command or a host's message that fails. It runs on behalf of the whole
     * dimension, even one with zones, and may do all that the hook before it may. The end hooks
     * that follow from one hook may remove 1,000,000 entities in all.
     *
     * <p>The handle shows the entity as it was removed, with its position, and can only be read.
     * Its references, its {@link Entity#mount} and its {@link Entity#riders} give those that still
     * live.
     */
    Builder onEntityEnd(Query kinds, EntityHook<EndCause> hook);

    /**
     * Lets the host {@linkplain Stepper#send(EntityId, Record) send} to entities of these kinds.
     */
    Builder addressable(Kind... kinds);

    /**
     * Adds a hook for each message of this class from the host to an {@linkplain #addressable
     * addressable} entity. It runs as a tick starts, on behalf of whichever dimension the entity is
     * in, and may do all that a tick hook may. If it throws, its changes are undone and the world
     * goes on. The record must be a {@linkplain ValueType value}, and its simple name unique in the
     * model.
     */
    <T extends Record> Builder onEntityMessage(Class<T> type, EntityHook<T> hook);

    /**
     * Adds the hook that answers each {@linkplain Stepper#ask(EntityId, Request) request} of this
     * class to an {@linkplain #addressable addressable} entity. It runs among the host's messages,
     * and may do all that a tick hook may. To refuse, it throws a {@link RefusedException}. If it
     * throws anything, its changes are undone and the world goes on.
     */
    <R extends @Nullable Object, T extends Record & Request<R>> Builder onEntityRequest(
        Class<T> type, EntityRequestHook<T, R> hook);

    /**
     * Adds records that a {@link RefusedException} may carry. Each is a {@linkplain ValueType
     * value}, whose simple name is unique in the model.
     */
    Builder refusals(Class<?>... types);

    /** Adds fields that the world holds once. They hold no references. See {@link SharedState}. */
    Builder shared(Field... fields);

    /** Adds parameters, which hooks read with {@link SharedState#parameter}. */
    Builder parameters(Parameter<?>... parameters);

    /**
     * Adds a number that describes the world, for data files, plots and sweeps. It is worked out
     * between ticks, on any thread and only when it is wanted, so it must depend on the view alone.
     * NaN means that there is no value.
     */
    Builder figure(String name, ToDoubleFunction<WorldView> figure);

    /**
     * Adds a number that describes each entity that matches, for data files. It is computed between
     * ticks, on any thread, so it must depend only on the entity and the view of its dimension.
     */
    Builder figure(String name, Query of, ToDoubleBiFunction<DimensionView, Entity> figure);

    /** Adds a storage that all dimensions read, and that only commands change. */
    Builder sharedStorage(Storage<?> storage);

    /**
     * Adds a storage that all dimensions read, and that commands and the hooks of one dimension
     * change.
     *
     * @param home the name of that dimension, which must be one of the model's
     */
    Builder sharedStorage(Storage<?> storage, String home);

    /** Adds the scoreboard objectives that a new world starts with. See {@link Scores}. */
    Builder objectives(String... names);

    /** Adds records that implement {@link Command}. Their simple names are unique in the model. */
    Builder commands(Class<?>... types);

    /** Adds records that the model may emit. Their simple names are unique in the model. */
    Builder events(Class<?>... types);

    /** Adds an {@linkplain #outbox(String, int, Class...) outbox} with a limit of 100,000. */
    Builder outbox(String name, Class<?>... events);

    /**
     * Adds an outbox, which keeps each event of these classes until its {@linkplain Stepper#consume
     * consumer} has acknowledged it. The classes are added as by {@link #events}.
     *
     * <p>While {@code limit} events wait, {@code emit} of one more throws {@link
     * IllegalStateException} in a command or a message of the host, which then fails alone. In the
     * other hooks of a tick it throws once twice as many wait.
     *
     * @param limit from 1 to 10,000,000
     */
    Builder outbox(String name, int limit, Class<?>... events);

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
     * @param restore runs before the start hooks of a simulation that starts from a snapshot or a
     *     save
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

  /**
   * Handles a timer, a message or the end of one entity. See {@link Builder#onEntityTimer}, {@link
   * Builder#onEntityMessage} and {@link Builder#onEntityEnd}.
   */
  @FunctionalInterface
  interface EntityHook<T> {
    /** Runs on behalf of the entity's dimension, and may do all that a tick hook may. */
    void run(Dimension dimension, Entity entity, T value);
  }

  /** Answers a request to one entity. See {@link Builder#onEntityRequest}. */
  @FunctionalInterface
  interface EntityRequestHook<T, R extends @Nullable Object> {
    /** Runs on behalf of the entity's dimension, and may do all that a tick hook may. */
    R answer(Dimension dimension, Entity entity, T request);
  }
}
