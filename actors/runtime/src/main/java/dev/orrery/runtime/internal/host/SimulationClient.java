package dev.orrery.runtime.internal.host;

import dev.orrery.Listener;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Subscription;
import dev.orrery.WorldView;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.world.HostRequest;
import dev.orrery.internal.world.StepperClient;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.Stats;
import dev.orrery.runtime.internal.thread.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one implementation of {@link Simulation}, over a connection to its world. */
public final class SimulationClient extends StepperClient implements Simulation {
  private static final Logger LOG = LoggerFactory.getLogger(SimulationClient.class);

  /** How long closing waits for a consumer's call, whose event otherwise comes again. */
  private static final Duration CONSUMER_GRACE = Duration.ofSeconds(2);

  public final Connection connection;
  private final OutboxDriver consumers;
  private final boolean savesAreSynchronous;
  private final AtomicBoolean inRun = new AtomicBoolean();

  /** Any thread may close, or read the final state, and they take turns. */
  private final Object closeLock = new Object();

  /** Whether this host has closed it, as opposed to another node of its cluster. */
  private volatile boolean closed;

  private volatile boolean failureWasSeen;

  public SimulationClient(ModelDef model, Settings settings, Connection connection) {
    super(model);
    this.connection = connection;
    consumers = new OutboxDriver(connection, settings);
    savesAreSynchronous = settings.saves().synchronous();
  }

  @Override
  public long tick() {
    return connection.stats().tick();
  }

  @Override
  public void step(long ticks) {
    Failures.checkTicks(ticks);
    call("step", new HostRequest.Step(ticks));
  }

  @Override
  public boolean runUntil(Predicate<WorldView> condition) {
    return run(new HostRequest.RunUntil(Objects.requireNonNull(condition, "condition"), true));
  }

  @Override
  public void run() {
    run(new HostRequest.RunUntil(null, true));
  }

  private boolean run(HostRequest.RunUntil request) {
    if (closed && connection.failure() == null) {
      throw Failures.closed();
    }
    connection.checkOutside("runUntil");
    if (!inRun.compareAndSet(false, true)) {
      throw Failures.alreadyRunning();
    }
    try {
      return call("runUntil", request, this::awaitClosed);
    } finally {
      inRun.set(false);
    }
  }

  /** A main thread that went on at once could end the JVM in the middle of the final save. */
  private boolean awaitClosed() {
    Waiting.forReply(connection.whenClosed().copy(), "runUntil");
    return false;
  }

  @Override
  public void resume() {
    call("resume", new HostRequest.SetRunning(true));
  }

  @Override
  public void pause() {
    call("pause", new HostRequest.SetRunning(false));
  }

  @Override
  protected <R extends @Nullable Object> R query(String method, HostRequest.Query<R> query) {
    return call(
        method,
        query,
        () -> {
          synchronized (closeLock) {
            return connection.queryAfterClose(query);
          }
        });
  }

  @Override
  protected <R extends @Nullable Object> Outcome<R> mutate(
      String method, HostRequest.Mutation<R> mutation) {
    return call(method, mutation);
  }

  @Override
  protected <R extends @Nullable Object> CompletableFuture<Outcome<R>> queue(
      HostRequest.Input<R> input) {
    return connection.queue(input);
  }

  @Override
  protected <T extends Record> Subscription subscribe(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> executor) {
    return connection.listen(type, listener, executor);
  }

  @Override
  public <T extends Record> Subscription listen(
      Class<T> type, Executor executor, Listener<T> listener) {
    return listenOn(executor::execute, type, listener);
  }

  @Override
  protected void checkOutside(String method) {
    connection.checkOutside(method);
  }

  @Override
  protected boolean ticksByItself() {
    return status() == Status.RUNNING;
  }

  @Override
  protected ConsumerDriver consumerDriver() {
    return consumers;
  }

  @Override
  public CompletableFuture<SaveInfo> save() {
    if (savesAreSynchronous) {
      connection.checkOutside("save");
    }
    CompletableFuture<SaveInfo> save = noteFailure(connection::save);
    if (savesAreSynchronous) {
      Waiting.forEnd(save, "save");
    }
    return save;
  }

  @Override
  public void awaitSaves() {
    connection.checkOutside("awaitSaves");
    connection.call("awaitSaves", new HostRequest.AwaitSaves(), () -> true);
  }

  @Override
  public boolean isSaving() {
    return connection.isSaving();
  }

  @Override
  public SaveStats saveStats() {
    return connection.saveStats();
  }

  @Override
  public Status status() {
    return connection.status();
  }

  @Override
  public Optional<SimulationException> failure() {
    SimulationException failure = connection.failure();
    if (failure != null) {
      failureWasSeen = true;
    }
    return Optional.ofNullable(failure);
  }

  @Override
  public Stats stats() {
    return connection.stats();
  }

  @Override
  public List<Stall> stalls() {
    return connection.stalls();
  }

  @Override
  public void close() {
    connection.checkOutside("close");
    CompletableFuture<?> acknowledged = closeConsumers();
    if (!acknowledged.isDone() && !DeliveryPool.isInside()) {
      Waiting.until(System.nanoTime() + CONSUMER_GRACE.toNanos(), acknowledged);
    }
    try {
      closeWorld();
    } finally {
      // With no lock held, since a listener may read the final state.
      if (!DeliveryPool.isInside() && !connection.awaitDeliveries()) {
        LOG.warn("closed with a listener or a callback still at work (orrery.close-timeout)");
      }
    }
  }

  private void closeWorld() {
    synchronized (closeLock) {
      if (!closed) {
        List<SimulationException> inClosing;
        try {
          inClosing = connection.close();
        } finally {
          closed = true;
        }
        Stream<SimulationException> unseen =
            Stream.ofNullable(failureWasSeen ? null : connection.failure());
        Failures.throwFirst(Stream.concat(unseen, inClosing.stream()).distinct().toList());
      }
    }
  }

  /** Runs a call of the host's. If that throws the simulation's failure, closing will not again. */
  public <R extends @Nullable Object> R noteFailure(Supplier<R> call) {
    try {
      return call.get();
    } catch (SimulationException e) {
      if (e.equals(connection.failure())) {
        failureWasSeen = true;
      }
      throw e;
    }
  }

  private <R extends @Nullable Object> R call(String method, HostRequest<R> request) {
    return call(
        method,
        request,
        () -> {
          throw Failures.closed();
        });
  }

  private <R extends @Nullable Object> R call(
      String method, HostRequest<R> request, Supplier<R> ifClosed) {
    connection.checkOutside(method);
    if (status() != Status.CLOSED) {
      Waiting.checkNotInterrupted(method);
    }
    return noteFailure(() -> connection.call(method, request, ifClosed));
  }
}
