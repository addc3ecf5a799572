package dev.orrery.cluster.internal.host;

import dev.orrery.Command;
import dev.orrery.EntityId;
import dev.orrery.Listener;
import dev.orrery.LocalWorld;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.Subscription;
import dev.orrery.WorldView;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.SaveSummary;
import dev.orrery.cluster.internal.protocol.SerializedWorld;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.host.EventDispatcher;
import dev.orrery.internal.host.GuardedFuture;
import dev.orrery.internal.host.ListenerQueue;
import dev.orrery.internal.model.MessageTypes;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.tick.Failures;
import dev.orrery.internal.tick.UsageErrors;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.Stats;
import dev.orrery.runtime.internal.host.DeliveryPool;
import dev.orrery.runtime.internal.host.ExitHook;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A cluster's simulation, on any one of its nodes. It outlasts the clocks that come and go. */
public final class ClusterSimulation implements Simulation, SimulationHandle.Owner {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterSimulation.class);

  private final MessageTypes messageTypes;
  private final Settings settings;
  private final Requests requests;
  private final Calls calls;
  private final Inputs inputs;
  private final NodeHandle node;
  private final DeliveryPool deliveries = new DeliveryPool(Threads.REAL);
  private final List<Listening<?>> listeners = new CopyOnWriteArrayList<>();
  private final Set<CompletableFuture<SaveInfo>> saves = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean inRun = new AtomicBoolean();
  private final Object closeLock = new Object();

  private volatile boolean closed;
  private volatile Runnable unhook = () -> {};

  public ClusterSimulation(ModelDef model, Settings settings, Requests requests, Home home) {
    this.settings = settings;
    this.requests = requests;
    messageTypes = model.messageTypes();
    calls = new Calls(requests, home);
    inputs = new Inputs(calls, settings.hostQueueLimit(), deliveries::execute);
    node = new NodeHandle(calls, inputs, settings.closeTimeout(), this::close);
  }

  public ClusterNode node() {
    return node;
  }

  /** Waits until the world has started, or throws what kept it, or this node, from that. */
  public void awaitStart() {
    Waiting.forReply(requests.started.copy(), "start");
    ToNode.End end = requests.end();
    if (end != null && requests.status() == null) {
      TermChannel.await(calls.home.whenDown());
      throw Failures.unchecked(Objects.requireNonNullElseGet(end.failure(), UsageErrors::closed));
    }
    unhook = ExitHook.install(settings.saves(), this::leaveOrClose, calls.home.whenDown());
  }

  /** The end of one JVM need not be that of the world. */
  private void leaveOrClose() {
    try {
      node.leave();
    } catch (IllegalStateException | SimulationException cannotLeave) {
      close();
    }
  }

  @Override
  public Optional<SimulationHandle> window() {
    return calls.home.window();
  }

  @Override
  public long tick() {
    return known().tick();
  }

  @Override
  public void step(long ticks) {
    UsageErrors.checkTicks(ticks);
    calls.call("step", new Want.Steps(ticks));
  }

  @Override
  public boolean runUntil(Predicate<WorldView> condition) {
    Objects.requireNonNull(condition, "condition");
    return alone(() -> calls.runUntil(condition));
  }

  /** It asks no condition, which would cost each tick a round trip. */
  @Override
  public void run() {
    alone(() -> calls.ask("run", new Want.Run(false, true), loan -> false).isPresent());
  }

  private boolean alone(BooleanSupplier run) {
    if (closed && requests.failure() == null) {
      throw UsageErrors.closed();
    }
    calls.checkOutside("runUntil");
    if (!inRun.compareAndSet(false, true)) {
      throw UsageErrors.alreadyRunning();
    }
    try {
      return run.getAsBoolean();
    } finally {
      inRun.set(false);
    }
  }

  @Override
  public void resume() {
    calls.call("resume", new Want.Running(true));
  }

  @Override
  public void pause() {
    calls.call("pause", new Want.Running(false));
  }

  @Override
  public Snapshot snapshot() {
    return calls
        .ask("snapshot", Want.Plain.SNAPSHOT, loan -> false)
        .<Snapshot>map(answered -> answerOf(answered, SerializedWorld.class).snapshot())
        .orElseGet(this::finalState);
  }

  @Override
  public <R extends @Nullable Object> R read(Function<WorldView, R> reader) {
    return calls.read(Objects.requireNonNull(reader, "reader"), this::finalState);
  }

  private Snapshot finalState() {
    ToNode.End end = Objects.requireNonNull(requests.end());
    if (end.closing() != null && !(end.closing() instanceof SaveException)) {
      throw Failures.asStop(end.closing());
    }
    if (end.world() == null) {
      throw new IllegalStateException(end.noWorld());
    }
    return end.world().snapshot();
  }

  @Override
  public <R extends @Nullable Object> R execute(Command<R> command) {
    messageTypes.commands().require(command);
    Want.Submit input = new Want.Submit(command);
    calls.home.wire().requireFitToTravel(input);
    Outcome<R> outcome =
        inputs.outcomeOf(input, inputs.whileCounted(() -> calls.call("execute", input)));
    if (outcome.status() == Outcome.Status.STOPPED) {
      calls.throwIfFailed();
      throw UsageErrors.closed();
    }
    return OutcomeValue.durableResult(outcome);
  }

  @Override
  public <R extends @Nullable Object> R executeLocal(Function<LocalWorld, R> command) {
    throw new IllegalStateException(
        "the lambda of executeLocal cannot travel to another node; make it a Command");
  }

  @Override
  public <R extends @Nullable Object> CompletableFuture<Outcome<R>> submit(Command<R> command) {
    messageTypes.commands().require(command);
    return inputs.queue(new Want.Submit(command));
  }

  @Override
  public CompletableFuture<Outcome<Void>> send(String dimension, Record message) {
    messageTypes.requireMessage(message);
    return inputs.queue(
        new Want.Send(Objects.requireNonNull(dimension, "dimension"), null, message));
  }

  @Override
  public CompletableFuture<Outcome<Void>> send(EntityId entity, Record message) {
    messageTypes.entityMessageHook(message);
    return inputs.queue(
        new Want.Send(Names.WORLD, Objects.requireNonNull(entity, "entity"), message));
  }

  @Override
  public <T extends Record> Subscription listen(Class<T> type, Listener<T> listener) {
    return subscribe(type, listener, null);
  }

  @Override
  public <T extends Record> Subscription listen(
      Class<T> type, Executor executor, Listener<T> listener) {
    return subscribe(type, listener, executor::execute);
  }

  private <T extends Record> Subscription subscribe(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> executor) {
    Objects.requireNonNull(listener, "listener");
    EventDispatcher.requireType(messageTypes, type);
    Listening<T> listening =
        new Listening<>(
            requests,
            onCancel ->
                new ListenerQueue<>(
                    type,
                    listener,
                    deliveries::execute,
                    executor,
                    settings.listenerQueueLimit(),
                    onCancel),
            listeners::remove);
    listeners.add(listening);
    listening.start(type, listener.hearsEarly());
    return listening.feed;
  }

  @Override
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  public CompletableFuture<SaveInfo> save() {
    if (settings.saves().store().isEmpty()) {
      throw UsageErrors.nowhereToSave();
    }
    calls.throwIfFailed();
    if (requests.end() != null) {
      throw UsageErrors.closed();
    }
    if (settings.saves().synchronous()) {
      calls.checkOutside("save");
    }
    CompletableFuture<SaveInfo> save = new GuardedFuture<>(calls::checkOutside);
    saves.add(save);
    requests.open(
        Want.Plain.SAVE,
        new Requests.Taker() {
          @Override
          public void take(ToHost.Item item) {
            saves.remove(save);
            deliveries.execute(
                () -> {
                  if (item instanceof ToHost.Threw threw) {
                    save.completeExceptionally(threw.thrown());
                  } else {
                    save.complete(answerOf((ToHost.Answered) item, SaveSummary.class));
                  }
                });
          }

          @Override
          public void stop() {
            take(
                new ToHost.Threw(
                    0,
                    new SaveException(
                        "the simulation ended before the save did", requests.failure())));
          }
        });
    if (settings.saves().synchronous()) {
      Waiting.forReply(save.handle((info, failure) -> true), "save");
    }
    return save;
  }

  @Override
  public boolean isSaving() {
    return !saves.isEmpty() || (requests.end() == null && known().saves().isUnderWay());
  }

  @Override
  public void awaitSaves() {
    calls.checkOutside("awaitSaves");
    List<CompletableFuture<SaveInfo>> asked = List.copyOf(saves);
    new Caller(requests, "awaitSaves").ask(Want.Plain.AWAIT_SAVES, loan -> false);
    asked.forEach(save -> Waiting.forReply(save.handle((info, failure) -> true), "awaitSaves"));
  }

  @Override
  public SaveStats saveStats() {
    return known().saves();
  }

  @Override
  public Simulation.Status status() {
    if (closed) {
      return Simulation.Status.CLOSED;
    }
    if (requests.failure() != null) {
      return Simulation.Status.FAILED;
    }
    if (requests.end() != null) {
      return Simulation.Status.CLOSED;
    }
    return known().isRunning() ? Simulation.Status.RUNNING : Simulation.Status.PAUSED;
  }

  @Override
  public Optional<SimulationException> failure() {
    return calls.failure();
  }

  @Override
  public Stats stats() {
    return known().figures();
  }

  @Override
  public List<Stall> stalls() {
    return requests.end() == null ? List.copyOf(known().stalls()) : List.of();
  }

  @Override
  public void close() {
    calls.checkOutside("close");
    try {
      closeWorld();
    } finally {
      // With no lock held, since a listener may read the final state.
      CompletableFuture<?> delivered =
          CompletableFuture.allOf(
              Stream.concat(
                      Stream.of(inputs.replies.whenIdle()),
                      listeners.stream().map(each -> each.feed.whenIdle()))
                  .toArray(CompletableFuture<?>[]::new));
      if (!DeliveryPool.isInside()
          && !Waiting.until(System.nanoTime() + settings.closeTimeout().toNanos(), delivered)) {
        LOG.warn("closed with a listener or a callback still at work (orrery.close-timeout)");
      }
    }
  }

  private void closeWorld() {
    synchronized (closeLock) {
      if (closed) {
        return;
      }
      boolean closesIt = requests.end() == null;
      requests.open(Want.Plain.CLOSE, new Caller(requests, "close"));
      TermChannel.await(calls.home.whenDown());
      closed = true;
      unhook.run();
      Throwable closing = closesIt ? Objects.requireNonNull(requests.end()).closing() : null;
      Failures.throwFirst(
          Stream.concat(
                  calls.unseenFailure().stream(), Stream.ofNullable(closing).map(Failures::asStop))
              .toList());
    }
  }

  private <T> T answerOf(ToHost.Answered answered, Class<T> type) {
    return type.cast(Objects.requireNonNull(calls.home.wire().bind(answered.answer(), type)));
  }

  private RunStatus known() {
    return Objects.requireNonNull(requests.status());
  }
}
