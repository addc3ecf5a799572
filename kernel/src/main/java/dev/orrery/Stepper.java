package dev.orrery;

import dev.orrery.internal.snapshot.WorldReader;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Steps, reads and feeds a world, wherever its hooks run.
 *
 * <p>{@link #tick}, {@link #send}, {@link #ask}, {@link #submit} and {@link #listen} never wait,
 * and any thread may call them. The other methods wait for the tick under way to end, so from a
 * hook or a command of this simulation they throw {@link IllegalStateException}. They first run the
 * commands that were submitted before.
 */
public interface Stepper extends AutoCloseable {
  /** The last tick finished, or 0 before the first. */
  long tick();

  /**
   * Runs that many ticks, as fast as it can.
   *
   * @throws SimulationException if the simulation fails, or has failed
   */
  void step(long ticks);

  /** Runs one tick. */
  default void step() {
    step(1);
  }

  /**
   * Runs ticks until a condition holds. The condition is tested before each tick, with a view that
   * costs no copy and is valid for that call. What it throws is passed on, and leaves the
   * simulation usable.
   *
   * @return true if the condition held, or false once another thread has closed the simulation and
   *     any final save has ended
   * @throws SimulationException if the simulation fails, or has failed
   */
  boolean runUntil(Predicate<WorldView> condition);

  /**
   * Ticks, as {@link #runUntil} does, until no anonymous job is pending outside quarantine. A model
   * that keeps starting them never gets there.
   */
  default void drain() {
    runUntil(WorldReader::isDrained);
  }

  /**
   * Takes a snapshot between two ticks. After {@link #close}, it gives the final state.
   *
   * @throws SimulationException if the simulation has failed, since its last tick is half done
   */
  Snapshot snapshot();

  /**
   * Reads the world between two ticks, through a view that costs no copy and lasts for that call.
   * The next tick waits for the reader. What it throws is passed on.
   */
  <R extends @Nullable Object> R read(Function<WorldView, R> reader);

  /**
   * Runs a command as soon as the world is between two ticks, and returns its result.
   *
   * @throws OutcomeException if it threw, and was undone; or if it ran, and the journal has failed.
   *     The {@link OutcomeException#status status} says which.
   * @throws IllegalArgumentException if the command is not one of the model's
   */
  <R extends @Nullable Object> R execute(Command<R> command);

  /**
   * Runs a lambda as a command, as {@link #execute} runs a record. A journal cannot hold a lambda,
   * so with a journal the call returns only once a save has its effects. A lambda cannot leave this
   * JVM either, so in a cluster the call throws {@link IllegalStateException}.
   */
  <R extends @Nullable Object> R executeLocal(Function<LocalWorld, R> command);

  /**
   * Queues a command, to run as soon as the world is between two ticks. A paused simulation runs it
   * too.
   *
   * <p>The future always completes normally, and cancelling it withdraws nothing. Futures complete
   * one at a time, off the tick's threads, so a callback on one cannot wait for another. In such a
   * callback, and in a hook, command, reader or condition, {@code join} and {@code get} throw
   * {@link IllegalStateException} unless the future is done. That holds for futures derived from it
   * too.
   *
   * @throws IllegalArgumentException if the command is not one of the model's
   */
  <R extends @Nullable Object> CompletableFuture<Outcome<R>> submit(Command<R> command);

  /**
   * Queues a message for a dimension's {@link DimensionBuilder#onMessage} hook in the next tick.
   * The future completes after that tick, as for {@link #submit}. If the hook throws, all that it
   * has changed is undone, the outcome is {@code FAILED}, and the world goes on. If that dimension
   * has no hook for the class, the outcome is {@code NO_ADDRESSEE}.
   *
   * @throws IllegalArgumentException if no type of dimension has a hook for the class
   */
  CompletableFuture<Outcome<Void>> send(String dimension, Record message);

  /**
   * Queues a message for the {@link Model.Builder#onEntityMessage} hook of an {@linkplain
   * Model.Builder#addressable addressable} entity, wherever it is in the next tick. If the entity
   * leaves before the message is handled, the message follows it in the tick after. The future
   * completes as for {@link #send(String, Record)}.
   *
   * @throws IllegalArgumentException if the model has no {@code onEntityMessage} hook for the class
   */
  CompletableFuture<Outcome<Void>> send(EntityId entity, Record message);

  /**
   * Queues a request for a dimension's {@link DimensionBuilder#onRequest} hook. It is handled as a
   * {@linkplain #send(String, Record) message} is, and in order with the messages. The outcome has
   * the hook's answer, or is {@code REFUSED} if the hook threw a {@link RefusedException}.
   *
   * @throws IllegalArgumentException if no type of dimension has a hook for the class
   */
  <R extends @Nullable Object> CompletableFuture<Outcome<R>> ask(
      String dimension, Request<R> request);

  /**
   * Queues a request for the {@link Model.Builder#onEntityRequest} hook of an {@linkplain
   * Model.Builder#addressable addressable} entity. It is handled as a {@linkplain #send(EntityId,
   * Record) message} is, and in order with the messages. The outcome has the hook's answer, or is
   * {@code REFUSED} if the hook threw a {@link RefusedException}.
   *
   * @throws IllegalArgumentException if the model has no {@code onEntityRequest} hook for the class
   */
  <R extends @Nullable Object> CompletableFuture<Outcome<R>> ask(
      EntityId entity, Request<R> request);

  /**
   * Subscribes a listener to the events of one class, or with {@code Record.class} to all, from the
   * tick under way on. Events of the start hooks are held until the first tick or command.
   *
   * @throws IllegalArgumentException if the class is neither the model's nor one in {@link Event}
   */
  <T extends Record> Subscription listen(Class<T> type, Listener<T> listener);

  /**
   * Opens a view of a part of the world, which changes nothing in it. A host can have 100,000 open.
   *
   * @throws IllegalArgumentException if the model lacks something that it is to show, or its
   *     dimension is neither in the model nor in the world
   */
  View openView(ViewSpec spec);

  /**
   * Hands each event of an {@linkplain Model.Builder#outbox outbox} to a consumer, oldest first and
   * once it is durable, until the consumer returns from it. That includes the events from before
   * this call, and from earlier runs. It never waits.
   *
   * <p>The consumer runs where a listener would. If it throws, it gets the same event again after
   * 100 ms, and the pause doubles up to 30 seconds.
   *
   * @param type a class or an interface of all the outbox's events, such as {@code Record.class}
   * @return closing it stops the consumer, and leaves the remaining events in the outbox
   * @throws IllegalArgumentException if there is no such outbox, or it has events of another type
   * @throws IllegalStateException if this host is consuming that outbox already
   */
  <T> Subscription consume(String outbox, Class<T> type, OutboxConsumer<? super T> consumer);

  /**
   * How many events of an outbox are not yet acknowledged, between two ticks.
   *
   * @throws IllegalArgumentException if there is no such outbox
   */
  int backlog(String outbox);

  /**
   * Runs the stop hooks, cancels the anonymous jobs, and ends the simulation. Closing again does
   * nothing.
   *
   * @throws SimulationException for a failure that no call has thrown yet
   */
  @Override
  void close();
}
