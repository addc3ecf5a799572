package dev.orrery;

import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Describes a type of dimension: its variables and its hooks.
 *
 * <p>A hook runs on behalf of one dimension, while those of other dimensions run on other threads.
 * It may touch its own {@link Dimension} and immutable objects. State that it keeps anywhere else
 * is not saved, and may make runs differ. A hook must not wait for its own simulation.
 *
 * <p>Hooks of one sort run in the order in which they were added.
 */
public interface DimensionBuilder {
  /** Adds fields that each dimension of this type holds once. See {@link Dimension#variables}. */
  DimensionBuilder variables(Field... fields);

  /** Gives each dimension of this type its own storages. See {@link SharedState#storage}. */
  DimensionBuilder storages(Storage<?>... storages);

  /**
   * Gives each dimension of this type its own layers. See {@link DimensionView#layer(IntLayer)}.
   */
  DimensionBuilder layers(Layer... layers);

  /**
   * Cuts each dimension of this type into rectangles of a grid, which tick on all cores. Each
   * {@link #onTick} hook then runs once for each zone, and its loops give that zone's entities. All
   * zones finish one hook before any starts the next. The result depends on the size, and not on
   * the number of threads.
   *
   * <p>Several threads run a hook at once, so it must not write to a Java field or to anything that
   * it has captured.
   *
   * @param size the least width and height of a zone, in cells. It is more than twice the reach.
   * @param reach how many cells from an entity its turn may look, write or move, across borders too
   */
  DimensionBuilder zones(GridSpace space, int size, int reach);

  /**
   * Cuts each dimension of this type into rectangles of a continuous space, as {@link
   * #zones(GridSpace, int, int)} does for a grid. In 3D a zone has the space's whole depth.
   */
  DimensionBuilder zones(ContinuousSpace space, double size, double reach);

  /**
   * Lets the zones sleep that no <i>keeper</i> is near. A zone is awake for a tick hook if, as the
   * hook begins, an entity of these kinds is within the distance of it along both x and y. The
   * entities of a sleeping zone get no turn, and its cells may leave memory. All else goes on
   * there: timers, messages, commands, and the reach of its neighbours.
   */
  DimensionBuilder keepers(Query kinds, double distance);

  /**
   * Sets the hook that fills a zone of an {@linkplain dev.orrery.space.Space#unboundedGrid
   * unbounded grid}, once, just before a hook or a command first uses it. It needs {@link
   * #keepers}.
   *
   * <p>The hook may write the zone's own cells and spawn entities there. It finds no entity but
   * those, and its random streams depend only on the seed and the zone. Several threads run it at
   * once, as they do a tick hook.
   */
  DimensionBuilder onGenerate(GenerateHook hook);

  /**
   * Adds a number that describes each dimension of this type, for data files and plots. It is
   * computed between ticks, on any thread and only when wanted, so it must depend on the view
   * alone. NaN means that there is no value.
   */
  DimensionBuilder figure(String name, ToDoubleFunction<DimensionView> figure);

  /**
   * Adds a hook that runs once, when the dimension is created, before its start hooks and its first
   * tick. It does not run on a start from a snapshot or a save. It may change its own dimension.
   */
  DimensionBuilder onCreate(Consumer<Dimension> hook);

  /**
   * Adds a create hook that gets the value which the dimension was added with, and runs before the
   * other create hooks. Every dimension of this type then needs such a value. The value is not
   * kept, so store what you need of it in variables.
   */
  <T extends Record> DimensionBuilder onCreate(Class<T> type, BiConsumer<Dimension, T> hook);

  /**
   * Adds a hook that runs whenever a simulation starts, or a command adds the dimension, after any
   * create hooks. It may change its own dimension, and set up what the dimension holds outside the
   * world.
   *
   * <p>The hook also runs again, only to rebuild that outside state, before a journal is replayed
   * and when the dimension moves to another node. It then gets the tick number, ids and random
   * draws that it got the last time, and whatever it changes in the world is undone.
   */
  DimensionBuilder onStart(Consumer<Dimension> hook);

  /**
   * Adds a hook that runs when the simulation closes or a command removes the dimension, unless the
   * dimension has failed. What it changes in its dimension on closing is in the final snapshot.
   */
  DimensionBuilder onStop(Consumer<Dimension> hook);

  /**
   * Adds a hook that runs in every tick, after the dimension's messages, job outcomes and timers,
   * unless the dimension is asleep. It may read and change its own dimension, and reaches others
   * only by teleports, messages, scores and commands.
   */
  DimensionBuilder onTick(Consumer<Dimension> hook);

  /** Adds a {@linkplain #onTick(Consumer) tick hook}, with a name for errors and the watchdog. */
  DimensionBuilder onTick(String name, Consumer<Dimension> hook);

  /**
   * Adds a tick hook that runs once for the whole dimension, even if that has {@linkplain
   * #zones(GridSpace, int, int) zones}. It takes its place among the other tick hooks, and may do
   * all that one may in a dimension with no zones.
   */
  DimensionBuilder oncePerTick(Consumer<Dimension> hook);

  /** Adds a {@link #oncePerTick(Consumer)} hook, with a name for errors and the watchdog. */
  DimensionBuilder oncePerTick(String name, Consumer<Dimension> hook);

  /**
   * Adds a hook that runs as a tick starts, for each message of this class that was sent to the
   * dimension in the tick before. It may do all that a tick hook may. The record must be a
   * {@linkplain ValueType value}, and its simple name unique in the model.
   *
   * <p>To refuse a message from the {@linkplain Stepper#send(String, Record) host}, throw a {@link
   * RefusedException}: all that the hook has changed is undone, and the world goes on. If a
   * dimension or a command sent the message, the {@link FailurePolicy} applies instead.
   */
  <T extends Record> DimensionBuilder onMessage(Class<T> type, BiConsumer<Dimension, T> hook);

  /**
   * Adds the hook that answers each {@linkplain Stepper#ask(String, Request) request} of this class
   * to the dimension. It runs among the host's messages, and may do all that a tick hook may. To
   * refuse, it throws a {@link RefusedException}. If it throws anything, its changes are undone and
   * the world goes on.
   */
  <R extends @Nullable Object, T extends Record & Request<R>> DimensionBuilder onRequest(
      Class<T> type, BiFunction<Dimension, T, R> hook);

  /**
   * Adds a hook for each due {@linkplain Dimension#setTimer timer} of the dimension that carries
   * this class. It runs after the tick's messages and job outcomes, and may do all that a tick hook
   * may. The record must be a {@linkplain ValueType value}, and its simple name unique in the
   * model.
   */
  <T extends Record> DimensionBuilder onTimer(Class<T> type, BiConsumer<Dimension, T> hook);

  /**
   * Adds a hook for the outcome of each command of this class that the dimension {@linkplain
   * Dimension#submit submitted}. It runs among the messages of the tick after the command, and may
   * do all that a tick hook may.
   */
  <R extends @Nullable Object, C extends Command<R>> DimensionBuilder onOutcome(
      Class<C> type, OutcomeHook<C, Outcome<R>> hook);

  /**
   * Adds a hook for the outcome of each {@linkplain Dimension#submit submitted} command whose class
   * has no hook of its own, ready-made commands included. It runs among the messages of the tick
   * after the command, and may do all that a tick hook may.
   */
  DimensionBuilder onOutcome(OutcomeHook<Command<?>, Outcome<?>> hook);

  /**
   * Adds a hook for the outcome of each {@linkplain Dimension#startJob(Job) named job} of this
   * class that the dimension started and did not cancel. It runs after the tick's messages and
   * before its timers, and may do all that a tick hook may. The job must be a record whose simple
   * name is unique in the model, and both it and its result must be {@linkplain ValueType values}.
   */
  <R extends @Nullable Object, J extends Job<R>> DimensionBuilder onJob(
      Class<J> type, OutcomeHook<J, Outcome<R>> hook);

  /**
   * Adds a hook that decides whether a teleporting entity may come in, with all its riders. It runs
   * on behalf of the destination, after all tick hooks. Once one such hook refuses, the later ones
   * are not asked. With no such hook, all entities come in.
   */
  DimensionBuilder admit(AdmissionHook hook);

  /**
   * Adds a hook that runs on behalf of the destination, after all tick hooks, for each entity that
   * has teleported in: a mount first, then its riders. A teleport asked for here waits for the next
   * tick.
   */
  DimensionBuilder onArrival(BiConsumer<Dimension, Entity> hook);

  /** Adds an {@linkplain #onArrival(BiConsumer) arrival hook} that also gets the source's name. */
  DimensionBuilder onArrival(ArrivalHook hook);

  /**
   * Adds a hook that runs on behalf of the source, after all of a tick's arrivals, for each entity
   * that is back from a refused teleport: a mount first, then its riders. A teleport asked for here
   * waits for the next tick.
   */
  DimensionBuilder onReturn(ReturnHook hook);

  /** Handles the outcome of a command or a job. See {@link #onOutcome} and {@link #onJob}. */
  @FunctionalInterface
  interface OutcomeHook<C, O> {
    /** Runs on behalf of the dimension that asked, and may do all that a tick hook may. */
    void ended(Dimension dimension, C command, O outcome);
  }

  /** Decides whether a teleporting entity may come in. See {@link #admit}. */
  @FunctionalInterface
  interface AdmissionHook {
    /** Runs on behalf of the destination. The traveller is not in it yet, and can only be read. */
    Admission decide(Dimension dimension, Entity traveller, String source);
  }

  /** Handles an entity that has teleported in. See {@link #onArrival(ArrivalHook)}. */
  @FunctionalInterface
  interface ArrivalHook {
    /** Runs on behalf of the destination, once the entity and all that came with it are in. */
    void arrived(Dimension dimension, Entity entity, String source);
  }

  /** Handles an entity whose teleport was refused. See {@link #onReturn}. */
  @FunctionalInterface
  interface ReturnHook {
    /** Runs on behalf of the source, once the entity and all that left with it are back. */
    void returned(Dimension dimension, Entity entity, Refusal refusal);
  }

  /** Fills a new zone. */
  @FunctionalInterface
  interface GenerateHook {
    /**
     * Fills the cells of a flat box, at any z.
     *
     * @param seed is the same for all zones of one dimension, for terrain that runs across borders
     */
    void generate(Dimension dimension, Box zone, long seed);
  }
}
