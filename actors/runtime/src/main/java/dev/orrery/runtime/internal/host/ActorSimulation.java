package dev.orrery.runtime.internal.host;

import dev.orrery.Command;
import dev.orrery.EntityId;
import dev.orrery.Listener;
import dev.orrery.LocalWorld;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.Subscription;
import dev.orrery.WorldView;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.tick.Failures;
import dev.orrery.internal.tick.UsageErrors;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.Stats;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import dev.orrery.runtime.internal.thread.Waiting;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a host's calls into requests to the clock, and waits for the replies. */
final class ActorSimulation implements Simulation, SimulationHandle.Owner {
  private static final Logger LOG = LoggerFactory.getLogger(ActorSimulation.class);

  private final WorldState world;
  private final HostLink link;
  private final MeteredRef<TickClock.Command> clock;
  private final ClockStatus progress;
  private final Watchdog watchdog;
  private final Duration closeTimeout;
  private final Host host;
  final CompletableFuture<Boolean> savedAndClosed = new CompletableFuture<>();
  private final Object closeLock = new Object();
  private final CompletableFuture<Optional<SimulationException>> stopFailure =
      new CompletableFuture<>();
  private final AtomicReference<@Nullable Long> closeDeadlineNanos = new AtomicReference<>();
  private volatile long nanosSpentOnLastSaves;
  private volatile boolean closed;
  private volatile boolean failureWasSeen;

  /** What a simulation needs from the runtime that it is in. */
  record Host(
      TickPool pool,
      SaveCalls saves,
      SimulationHandle window,
      ObjLongConsumer<ActorSimulation> onClosed) {}

  ActorSimulation(
      WorldState world,
      HostLink link,
      MeteredRef<TickClock.Command> clock,
      ClockStatus progress,
      Watchdog watchdog,
      Duration closeTimeout,
      Host host) {
    this.world = world;
    this.link = link;
    this.clock = clock;
    this.progress = progress;
    this.watchdog = watchdog;
    this.closeTimeout = closeTimeout;
    this.host = host;
  }

  @Override
  public Optional<SimulationHandle> window() {
    return Optional.of(host.window);
  }

  /** Waits for the start hooks. If they fail, what did start is stopped. */
  void awaitStart() {
    try {
      await(progress.started, "start");
      host.saves.afterStart();

    } catch (RuntimeException failure) {
      Failures.closeAfter(failure, this);
      throw failure instanceof CancellationException ? UsageErrors.closed() : failure;
    }
  }

  @Override
  public long tick() {
    return progress.figures().tick();
  }

  @Override
  public void step(long ticks) {
    UsageErrors.checkTicks(ticks);
    this.<Boolean>call("step", reply -> new TickClock.Step(ticks, true, reply));
  }

  @Override
  public boolean runUntil(Predicate<WorldView> condition) {
    Objects.requireNonNull(condition, "condition");
    if (closed && progress.failure() == null) {
      throw UsageErrors.closed();
    }
    if (this.<Boolean>ask("runUntil", reply -> new TickClock.RunUntil(condition, reply))
        .isPresent()) {
      return true;
    }
    // A main thread that went on now could end the JVM in the middle of the final save.
    return !Waiting.forReply(savedAndClosed.copy(), "runUntil");
  }

  @Override
  public void resume() {
    this.<Boolean>call("resume", reply -> new TickClock.SetRunning(true, true, reply));
  }

  @Override
  public void pause() {
    this.<Boolean>call("pause", reply -> new TickClock.SetRunning(false, true, reply));
  }

  @Override
  public Snapshot snapshot() {
    return look("snapshot", WorldState::snapshot);
  }

  @Override
  public <R extends @Nullable Object> R read(Function<WorldView, R> reader) {
    Objects.requireNonNull(reader, "reader");
    // In a list, since the answer may be null.
    return look("read", state -> Collections.singletonList(state.read(reader))).get(0);
  }

  private <T> T look(String method, Function<WorldState, T> reader) {
    return this.<T>ask(method, reply -> new TickClock.Read<>(reader, reply))
        .orElseGet(() -> lookAfterClose(reader));
  }

  /** The clock has ended, so the world is whoever's holds the lock. */
  private <T> T lookAfterClose(Function<WorldState, T> reader) {
    synchronized (closeLock) {
      SimulationException failure = progress.failure();
      if (failure != null) {
        throw failure;
      }
      return reader.apply(world);
    }
  }

  @Override
  public <R extends @Nullable Object> R execute(Command<R> command) {
    world.require(command);
    Outcome<R> outcome =
        call("execute", reply -> new TickClock.Execute<>(state -> state.execute(command), reply));
    return host.saves.whenDurable(outcome);
  }

  @Override
  public <R extends @Nullable Object> R executeLocal(Function<LocalWorld, R> command) {
    Objects.requireNonNull(command, "command");
    Outcome<R> outcome =
        call(
            "executeLocal",
            reply -> new TickClock.Execute<>(state -> state.executeLocal(command), reply));
    return host.saves.whenDurable(outcome);
  }

  @Override
  public <R extends @Nullable Object> CompletableFuture<Outcome<R>> submit(Command<R> command) {
    return link.inputQueue.submit(command);
  }

  @Override
  public CompletableFuture<Outcome<Void>> send(String dimension, Record message) {
    return link.inputQueue.send(dimension, message);
  }

  @Override
  public CompletableFuture<Outcome<Void>> send(EntityId entity, Record message) {
    return link.inputQueue.send(entity, message);
  }

  @Override
  public <T extends Record> Subscription listen(Class<T> type, Listener<T> listener) {
    return link.eventDispatcher.listen(type, listener, null);
  }

  @Override
  public <T extends Record> Subscription listen(
      Class<T> type, Executor executor, Listener<T> listener) {
    return link.eventDispatcher.listen(type, listener, executor::execute);
  }

  @Override
  public CompletableFuture<SaveInfo> save() {
    return host.saves.save();
  }

  @Override
  public boolean isSaving() {
    return host.saves.saver().pending().isPresent();
  }

  @Override
  public void awaitSaves() {
    host.saves.awaitSaves();
  }

  @Override
  public SaveStats saveStats() {
    return host.saves.saver().stats();
  }

  @Override
  public Status status() {
    if (closed) {
      return Status.CLOSED;
    }
    if (progress.failure() != null) {
      return Status.FAILED;
    }
    return progress.isRunning() ? Status.RUNNING : Status.PAUSED;
  }

  @Override
  public Optional<SimulationException> failure() {
    Optional<SimulationException> failure = Optional.ofNullable(progress.failure());
    if (failure.isPresent()) {
      failureWasSeen = true;
    }
    return failure;
  }

  @Override
  public Stats stats() {
    return progress.figures();
  }

  @Override
  public List<Stall> stalls() {
    return watchdog.stalls();
  }

  @Override
  public void close() {
    host.pool.checkOutside("close");
    try {
      closeWorld();
    } finally {
      // With no lock held, since a listener may read the final state.
      if (!DeliveryPool.isInside() && !Waiting.until(beginClosing(), link.whenDelivered())) {
        LOG.warn("closed with a listener or a callback still at work (orrery.close-timeout)");
      }
    }
  }

  private void closeWorld() {
    synchronized (closeLock) {
      if (closed) {
        return;
      }
      long deadlineNanos = beginClosing();
      boolean inTime = Waiting.until(deadlineNanos, progress.ended);
      if (!inTime) {
        // A store's slow commit is no stuck hook, and must not cost the final save.
        nanosSpentOnLastSaves = host.saves.commitNanosAfter(deadlineNanos - closeTimeout.toNanos());
        inTime = Waiting.until(beginClosing(), progress.ended);
      }
      SimulationException unseen = failureWasSeen ? null : progress.failure();
      SimulationException own =
          inTime ? stopFailure.getNow(Optional.empty()).orElse(null) : abandon();
      if (own != null) {
        progress.fail(own);
      }
      long commitNanos = nanosSpentOnLastSaves;
      long savesFromNanos = System.nanoTime();
      SimulationException unsaved = host.saves.finish(savesFromNanos);
      nanosSpentOnLastSaves = commitNanos + System.nanoTime() - savesFromNanos;
      closed = true;
      savedAndClosed.complete(true);
      host.onClosed.accept(this, beginClosing());
      Failures.throwFirst(Stream.of(unseen, own, unsaved).filter(Objects::nonNull).toList());
    }
  }

  long nanosSpentOnLastSaves() {
    return nanosSpentOnLastSaves;
  }

  /** Asks the clock to close, if nobody has yet, and returns the deadline. Saves do not count. */
  long beginClosing() {
    if (closeDeadlineNanos.compareAndSet(null, System.nanoTime() + closeTimeout.toNanos())) {
      clock.tell(new TickClock.Close(stopFailure));
    }
    return Objects.requireNonNull(closeDeadlineNanos.get()) + nanosSpentOnLastSaves;
  }

  /** Fails every call, and ends the clock without waiting for its round. */
  void abort(SimulationException cause) {
    host.window.abort(cause);
  }

  private SimulationException abandon() {
    String culprits =
        Stream.concat(
                Stream.concat(
                        watchdog.hooksRunningAfter(Duration.ZERO).stream(),
                        Stream.ofNullable(host.window.watch.shards())
                            .flatMap(shards -> shards.stalls().stream()))
                    .map(Stall::toString),
                // A round that never ends would never report these.
                world.workers().all().stream()
                    .flatMap(worker -> Stream.ofNullable(worker.image().quarantine())))
            .collect(Collectors.joining("\n"));
    SimulationException timeout =
        new SimulationException(
            "gave up closing after %s ms (orrery.close-timeout): %s"
                .formatted(
                    closeTimeout.toMillis(),
                    culprits.isEmpty()
                        ? "a condition, a store's commit, or another simulation's hook, holds the"
                            + " threads"
                        : culprits),
            null);

    // First, so that the callers hear of this and not of what the interrupt makes a hook throw.
    abort(timeout);
    watchdog.interruptHooks();
    return timeout;
  }

  private <T> T call(String method, Function<CompletableFuture<T>, TickClock.Request> request) {
    return ask(method, request).orElseThrow(UsageErrors::closed);
  }

  /** The reply, or nothing if the simulation was closed first. */
  private <T> Optional<T> ask(
      String method, Function<CompletableFuture<T>, TickClock.Request> request) {
    host.pool.checkOutside(method);
    if (!closed) {
      Waiting.checkNotInterrupted(method);
    }
    CompletableFuture<T> reply = new CompletableFuture<>();
    progress.track(reply);
    if (!reply.isDone()) {
      clock.tell(request.apply(reply));
    }
    try {
      return Optional.of(await(reply, method));
    } catch (CancellationException e) {
      if (reply.isCancelled()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private <T> T await(CompletableFuture<T> reply, String method) {
    try {
      return Waiting.forReply(reply, method);
    } catch (SimulationException e) {
      if (e.equals(progress.failure())) {
        failureWasSeen = true;
      }
      throw e;
    }
  }
}
