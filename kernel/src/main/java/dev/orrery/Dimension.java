package dev.orrery;

import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One dimension, as its own hooks see it. Only one of its hooks runs at a time, so they need no
 * locks.
 *
 * <p>This object, and every handle, list, map and random stream that comes from it, lasts for the
 * hook that it was given to, on that hook's thread. Any other use throws {@link
 * IllegalStateException}, which names the owner.
 */
public interface Dimension extends DimensionView {
  /** Creates an entity with each field at its initial value. It comes last among its kind. */
  Entity spawn(Kind kind);

  /**
   * Hands the entities that match to {@code body} as arrays, some thousands at a time, in the order
   * of {@link #all}. This is the fastest way through many entities.
   *
   * <p>Structural changes wait for the end of the loop, and are then made in the order asked:
   * removals, teleports and changes of kind. An entity spawned in the loop can be used at once, and
   * joins loops and counts at the end.
   */
  void forEachSlice(Query query, Consumer<Slice> body);

  /**
   * Splits the entities that match into parts, and runs {@code body} for each part, on all free
   * threads. The result is the same on any number of threads.
   *
   * <p>The body must use the {@code Dimension} that it is given, and nothing that came from this
   * one. It reads entities, spaces, layers and scores as they were when the loop began. It may
   * write only through the handles that it is given or spawns. Those writes, and its removals,
   * teleports, changes of kind, scores, messages, commands and events, take effect when the loop
   * ends, part by part. Any other change throws {@link IllegalStateException}. Each part has random
   * streams of its own.
   *
   * <p>If a body throws, this method throws the exception of the first such part, and nothing has
   * changed.
   */
  void inParallel(Query query, BiConsumer<Dimension, Collection<Entity>> body);

  /**
   * Splits a box of at most 2^27 cells into tiles, and runs {@code body} for each tile, on all free
   * threads. The body may write to its own tile of any layer. It reads every cell as it was when
   * the loop began, even one that it has written. The other rules of {@link #inParallel(Query,
   * BiConsumer)} hold too.
   */
  void inParallel(Box box, BiConsumer<Dimension, Box> body);

  /**
   * Runs a parallel loop over entities, as {@link #inParallel(Query, BiConsumer)} does, and returns
   * each part's result in the order of {@link #all}. So a sum of the results rounds alike on any
   * number of threads.
   */
  <R extends @Nullable Object> List<R> mapInParallel(
      Query query, BiFunction<Dimension, Collection<Entity>, R> body);

  /**
   * Runs a parallel loop over tiles, as {@link #inParallel(Box, BiConsumer)} does, and returns each
   * tile's result, ordered by z, then y, then x.
   */
  <R extends @Nullable Object> List<R> mapInParallel(Box box, BiFunction<Dimension, Box, R> body);

  /** This dimension's random stream of that name. Draws from one stream never affect another. */
  RandomStream random(String name);

  /**
   * Sends a message to a dimension, which may be this one. Its {@link DimensionBuilder#onMessage}
   * hook gets the message as the next tick starts.
   *
   * @throws IllegalArgumentException if there is no such dimension, or it has no hook for the class
   * @throws IllegalStateException after 1,000,000 messages in one tick, or if that many are waiting
   *     for a destination in quarantine
   */
  void send(String dimension, Record message);

  /**
   * Asks for a command to run at the end of this tick. Its outcome goes to this dimension's {@link
   * DimensionBuilder#onOutcome} hook as the next tick starts. With no such hook a failure is
   * logged.
   *
   * @throws IllegalArgumentException if the command is not one of the model's
   * @throws IllegalStateException after 1,000,000 commands in one tick
   */
  void submit(Command<?> command);

  /**
   * Emits an event, which the host's {@linkplain Listener listeners} get once this tick is
   * complete.
   *
   * @throws IllegalArgumentException if the class is not in {@link Model.Builder#events}
   * @throws IllegalStateException after 1,000,000 events in one tick
   */
  void emit(Record event);

  /**
   * Sets a timer, which goes to this dimension's {@link DimensionBuilder#onTimer} hook for the
   * value's class.
   *
   * @param delayTicks at least 1, which means the next tick
   */
  TimerId setTimer(long delayTicks, Record value);

  /**
   * Cancels a timer of this dimension, or of an entity in it.
   *
   * @return false if the timer has fired, was cancelled, or is not in this dimension
   */
  boolean cancelTimer(TimerId timer);

  /**
   * Starts a named {@link Job} on a worker thread. Its outcome goes to this dimension's {@link
   * DimensionBuilder#onJob} hook in the first tick that starts after the job has ended. So the job
   * never holds up a tick, but which tick gets it may differ from run to run. The setting {@code
   * orrery.jobs.due-after} gives all such jobs a fixed delay instead.
   *
   * @throws IllegalArgumentException if the dimension has no hook for the class
   * @throws IllegalStateException if {@code orrery.jobs.queue-limit} jobs are undelivered
   */
  JobId startJob(Job<?> job);

  /**
   * Starts a named {@link Job} whose outcome goes to this dimension's {@link
   * DimensionBuilder#onJob} hook exactly {@code dueTicks} later. That tick waits for the job, so
   * the run is repeatable. It throws as {@link #startJob(Job)} does.
   *
   * @param dueTicks at least 1, which means the next tick
   */
  JobId startJob(long dueTicks, Job<?> job);

  /**
   * Starts an anonymous {@link Job}: any code, with a callback in place of a hook. The callback's
   * tick is chosen as for {@link #startJob(Job)}.
   *
   * <p>No snapshot holds the job, and closing cancels it; see {@link Stepper#drain}. A journal
   * cannot hold its result, so after its callback, outcomes and events wait for a save.
   *
   * @param callback runs as a hook of this dimension, so it must use the {@code Dimension} that it
   *     is given
   */
  <R extends @Nullable Object> JobId startJob(
      Job<R> job, BiConsumer<Dimension, Outcome<R>> callback);

  /**
   * Starts an anonymous job, as {@link #startJob(Job, BiConsumer)} does, whose callback runs
   * exactly {@code dueTicks} later. That tick waits for the job.
   *
   * @param dueTicks at least 1, which means the next tick
   */
  <R extends @Nullable Object> JobId startJob(
      long dueTicks, Job<R> job, BiConsumer<Dimension, Outcome<R>> callback);

  /**
   * Cancels a job, so that its hook or callback is never called. If it is running, it is
   * interrupted.
   *
   * @return false if its outcome has been delivered, it was cancelled, or it is not this
   *     dimension's
   */
  boolean cancelJob(JobId job);

  /**
   * Puts this dimension to sleep: its {@link DimensionBuilder#onTick} hooks are skipped, and a tick
   * spends no time on it. If those hooks are running now, the rest of them still run in this tick.
   *
   * <p>It is woken by an entity that arrives or returns, a message, a timer, the outcome of a job
   * or a command, or a command that works in it. It wakes just before the hook for that, which may
   * call this method again.
   */
  void sleep();

  /** The names of all dimensions, this one included, in the order of their ordinals. */
  List<String> dimensionNames();

  /** Whether the named dimension was in quarantine when the last tick ended. */
  boolean isQuarantined(String dimension);
}
