package dev.orrery.runtime.internal.host;

import dev.orrery.Listener;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Subscription;
import dev.orrery.internal.world.HostRequest;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.clock.ClockStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The way from a host to its world: straight to the clock in this JVM, or to whichever node of a
 * cluster has the clock. Any thread may use it.
 */
public interface Connection {
  /**
   * Makes a request, and waits for its answer. An interrupt withdraws it.
   *
   * @param method the host's, for errors to name
   * @param ifClosed gives the answer if the simulation is closed first
   * @throws SimulationException if the simulation fails, or has failed
   */
  <R extends @Nullable Object> R call(String method, HostRequest<R> request, Supplier<R> ifClosed);

  /** Queues input. The future is the host's, and completes off the tick's threads. */
  <R extends @Nullable Object> CompletableFuture<Outcome<R>> queue(HostRequest.Input<R> input);

  /** Requests a save. The future is the host's, and completes off the tick's threads. */
  CompletableFuture<SaveInfo> save();

  /** Adds a listener, on the runtime's threads unless the host gives an executor. */
  <T extends Record> Subscription listen(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> executor);

  /** Runs work on a thread for listeners. */
  void deliver(Runnable work);

  /** Runs work that does not wait on the timer's thread, after a delay. */
  Future<?> after(Duration delay, Runnable work);

  /** Answers a query from the final state. One thread at a time may ask. */
  <R extends @Nullable Object> R queryAfterClose(HostRequest.Query<R> query);

  /** Throws if this thread runs hooks, commands or a reader, and so must not wait for the world. */
  void checkOutside(String method);

  /** Closes the simulation, and gives what went wrong in that. It is called once. */
  List<SimulationException> close();

  /** Completes when the world has stopped, and any final save has ended. */
  CompletableFuture<?> whenClosed();

  /** Waits, within the time that closing has, for the listeners and callbacks to catch up. */
  boolean awaitDeliveries();

  /** The clock's handle, if the clock is in this JVM. */
  Optional<SimulationHandle> handle();

  // None of these waits.

  Simulation.Status status();

  @Nullable SimulationException failure();

  ClockStatus.Figures stats();

  SaveStats saveStats();

  boolean isSaving();

  List<Stall> stalls();
}
