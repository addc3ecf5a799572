package dev.orrery.runtime.internal.host;

import dev.orrery.Listener;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Subscription;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.world.HostRequest;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.save.Saver;
import dev.orrery.runtime.internal.thread.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Connects a host to a clock in its own JVM. */
final class LocalConnection implements Connection {
  private final SimulationHandle handle;
  private final ClockStatus status;
  private final Saver saver;
  private final TickPool pool;
  final Shutdown shutdown;

  LocalConnection(SimulationHandle handle, TickPool pool, Shutdown shutdown) {
    this.handle = handle;
    this.pool = pool;
    this.shutdown = shutdown;
    status = handle.progress();
    saver = handle.saver();
  }

  /** Waits for the start hooks, and for any save that must follow them. */
  boolean awaitStart() {
    Waiting.forReply(status.started, "start");
    saver.awaitFirstSave();
    return true;
  }

  @Override
  @SuppressWarnings("unchecked") // The sort of request says what its answer is.
  public <R extends @Nullable Object> R call(
      String method, HostRequest<R> request, Supplier<R> ifClosed) {
    if (request instanceof HostRequest.AwaitSaves) {
      saver
          .pending()
          .ifPresent(
              save -> {
                Waiting.forEnd(save.hostFuture, method);
                Waiting.forReply(save.ended, method);
              });
      return (R) (Object) true;
    }
    CompletableFuture<R> reply = new CompletableFuture<>();
    status.track(reply);
    if (!reply.isDone()) {
      handle.tell(new TickClock.Request<>(request, TickClock.Caller.HOST, reply));
    }
    try {
      R answer = Waiting.forReply(reply, method);
      return request instanceof HostRequest.Mutation<?>
          ? (R) whenDurable((Outcome<?>) answer)
          : answer;
    } catch (CancellationException e) {
      if (reply.isCancelled()) {
        return ifClosed.get();
      }
      throw e;
    }
  }

  /** The outcome of a command that has run, once the journal lets it be acknowledged. */
  private Outcome<?> whenDurable(Outcome<?> outcome) {
    Journal journal = saver.journal();
    if (journal == null) {
      return outcome;
    }
    CompletableFuture<Optional<String>> problem = new CompletableFuture<>();
    journal.beforeAcknowledging(problem::complete);
    return Journal.qualified(outcome, Waiting.forReply(problem, "execute"));
  }

  @Override
  public <R extends @Nullable Object> CompletableFuture<Outcome<R>> queue(
      HostRequest.Input<R> input) {
    return input.queueIn(handle.link().inputQueue, null);
  }

  @Override
  public CompletableFuture<SaveInfo> save() {
    return saver.request().hostFuture;
  }

  @Override
  public <T extends Record> Subscription listen(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> executor) {
    return handle.link().listen(type, listener, executor);
  }

  @Override
  public void deliver(Runnable work) {
    handle.shared.deliveries.execute(work);
  }

  @Override
  public Future<?> after(Duration delay, Runnable work) {
    return handle.shared.timer.schedule(work, delay.toNanos(), TimeUnit.NANOSECONDS);
  }

  @Override
  public <R extends @Nullable Object> R queryAfterClose(HostRequest.Query<R> query) {
    SimulationException failure = status.failure();
    if (failure != null) {
      throw failure;
    }
    return query.applyTo(handle.world());
  }

  @Override
  public void checkOutside(String method) {
    pool.checkOutside(method);
  }

  @Override
  public List<SimulationException> close() {
    return shutdown.finish();
  }

  @Override
  public CompletableFuture<?> whenClosed() {
    return shutdown.saved;
  }

  @Override
  public boolean awaitDeliveries() {
    return Waiting.until(shutdown.begin(), handle.link().whenDelivered());
  }

  @Override
  public Optional<SimulationHandle> handle() {
    return Optional.of(handle);
  }

  @Override
  public Simulation.Status status() {
    if (shutdown.saved.isDone()) {
      return Simulation.Status.CLOSED;
    }
    if (status.failure() != null) {
      return Simulation.Status.FAILED;
    }
    return status.isRunning() ? Simulation.Status.RUNNING : Simulation.Status.PAUSED;
  }

  @Override
  public @Nullable SimulationException failure() {
    return status.failure();
  }

  @Override
  public ClockStatus.Figures stats() {
    return status.figures();
  }

  @Override
  public SaveStats saveStats() {
    return handle.saves();
  }

  @Override
  public boolean isSaving() {
    return handle.isSaving();
  }

  @Override
  public List<Stall> stalls() {
    return handle.stalls();
  }
}
