package dev.orrery.cluster.internal.host;

import dev.orrery.Listener;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Subscription;
import dev.orrery.WorldView;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.SaveSummary;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.host.HostLink.GuardedFuture;
import dev.orrery.internal.world.HostRequest;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.host.Connection;
import dev.orrery.runtime.internal.host.DeliveryPool;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.thread.Waiting;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Connects a host to its cluster's world, from any node. It outlasts the leaders that come and go.
 */
public final class ClusterConnection implements Connection {
  final NodeContext node;
  final PendingRequests requests;
  final InputSender inputs;

  final DeliveryPool deliveries;
  final List<RemoteListener<?>> listeners = new CopyOnWriteArrayList<>();
  private final Owner owner;
  private final Settings settings;
  private final Queue<CompletableFuture<SaveInfo>> saves = new ConcurrentLinkedQueue<>();
  private final Set<Thread> reading = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;
  private @Nullable WorldState finalWorld;

  /** What a connection needs of its node. */
  public interface Owner {
    /** Throws if this thread runs hooks or commands, and so must not wait for the simulation. */
    void checkOutside(String method);

    /** That of the clock, if this node leads. */
    Optional<SimulationHandle> handle();

    /** Completes when the node has ended, with its threads and its port. */
    CompletableFuture<?> whenDown();
  }

  public ClusterConnection(NodeContext node, PendingRequests requests, Owner owner) {
    this.node = node;
    this.requests = requests;
    this.owner = owner;
    settings = node.settings().all;
    deliveries = new DeliveryPool(node.threads());
    inputs =
        new InputSender(
            requests,
            node.transport().codec,
            settings.hostQueueLimit(),
            deliveries::execute,
            this::checkOutside);
  }

  public Owner owner() {
    return owner;
  }

  /** Waits until the world has started, or throws what kept it, or this node, from that. */
  public void awaitStart() {
    Waiting.forReply(requests.started.copy(), "start");
    ToNode.End end = requests.end();
    if (end != null && requests.status() == null) {
      Waiting.join(owner.whenDown());
      throw Failures.unchecked(Objects.requireNonNullElseGet(end.failure(), Failures::closed));
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The sort of request says what its answer is.
  public <R extends @Nullable Object> R call(
      String method, HostRequest<R> request, Supplier<R> ifClosed) {
    Optional<? extends Supplier<?>> answer;
    if (request instanceof HostRequest.Read<R> read) {
      Reader<R> reader = new Reader<>(read.reader());
      answer =
          BlockingCall.make(requests, method, RemoteCall.Plain.READ, reader::readOnce)
              .map(done -> reader);
    } else if (request instanceof HostRequest.RunUntil run) {
      answer = runUntil(method, run.condition());
    } else if (request instanceof HostRequest.Execute<?> execute) {
      answer = inputs.execute(method, execute.command()).map(outcome -> () -> outcome);
    } else if (request instanceof HostRequest.ExecuteLocal<?>) {
      throw new IllegalStateException(
          "the lambda of executeLocal cannot travel to another node; make it a Command");
    } else if (request instanceof HostRequest.AwaitSaves) {
      List<CompletableFuture<SaveInfo>> asked = List.copyOf(saves);
      BlockingCall.make(requests, method, new RemoteCall.Forward(request), read -> false);
      asked.forEach(save -> Waiting.forEnd(save, method));
      return (R) (Object) true;
    } else {
      answer = ask(method, new RemoteCall.Forward(request), Message.answerTypeOf(request));
    }
    if (answer.isEmpty()) {
      throwIfFailed();
    }
    return answer.isPresent() ? (R) answer.get().get() : ifClosed.get();
  }

  /** Makes a call, and gives its answer, or nothing if the run stopped first. */
  Optional<Supplier<@Nullable Object>> ask(String method, RemoteCall call, Type answerType) {
    return BlockingCall.make(requests, method, call, read -> false)
        .map(answered -> () -> node.transport().codec.bind(answered.answer(), answerType));
  }

  /** With no condition, no tick costs the round trip of asking one. */
  private Optional<Reader<Boolean>> runUntil(
      String method, @Nullable Predicate<WorldView> condition) {
    Reader<Boolean> reader = new Reader<>(view -> Objects.requireNonNull(condition).test(view));
    Predicate<RemoteRead> asking =
        read -> {
          read.giveBack(reader.tryWith(read) && (reader.thrown != null || reader.get()));
          return false;
        };
    return BlockingCall.make(requests, method, new RemoteCall.Run(condition != null, true), asking)
        .map(done -> reader);
  }

  @Override
  public <R extends @Nullable Object> CompletableFuture<Outcome<R>> queue(
      HostRequest.Input<R> input) {
    return inputs.queue(input);
  }

  @Override
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  public CompletableFuture<SaveInfo> save() {
    if (settings.saves().store().isEmpty()) {
      throw Failures.nowhereToSave();
    }
    throwIfFailed();
    if (requests.end() != null) {
      throw Failures.closed();
    }
    CompletableFuture<SaveInfo> save = new GuardedFuture<>(this::checkOutside);
    saves.add(save);
    requests.open(
        new RemoteCall.Forward(new HostRequest.Save()),
        new PendingRequests.Handler() {
          @Override
          public void take(ToHost.Item item) {
            saves.remove(save);
            deliveries.execute(() -> complete(save, item));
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
    return save;
  }

  private void complete(CompletableFuture<SaveInfo> save, ToHost.Item item) {
    if (item instanceof ToHost.Answered answered) {
      save.complete((SaveInfo) node.transport().codec.bind(answered.answer(), SaveSummary.class));
    } else {
      save.completeExceptionally(((ToHost.Threw) item).thrown());
    }
  }

  @Override
  public <T extends Record> Subscription listen(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> executor) {
    RemoteListener<T> remote = new RemoteListener<>(this, type, listener, executor);
    listeners.add(remote);
    remote.start(type, listener.hearsEarly());
    return remote.queue;
  }

  @Override
  public void deliver(Runnable work) {
    deliveries.execute(work);
  }

  @Override
  public Future<?> after(Duration delay, Runnable work) {
    return node.after(delay, work);
  }

  @Override
  public <R extends @Nullable Object> R queryAfterClose(HostRequest.Query<R> query) {
    ToNode.End end = Objects.requireNonNull(requests.end());
    if (end.closing() != null && !(end.closing() instanceof SaveException)) {
      throw Failures.asStop(end.closing());
    }
    if (end.world() == null) {
      throw new IllegalStateException(end.noWorld());
    }
    if (finalWorld == null) {
      finalWorld =
          WorldState.restore(end.world().unpack(), new WorldState.Options(settings.onFailure()));
    }
    return query.applyTo(finalWorld);
  }

  @Override
  public void checkOutside(String method) {
    owner.checkOutside(method);
    if (reading.contains(Thread.currentThread())) {
      throw Failures.fromInside(method);
    }
  }

  @Override
  public List<SimulationException> close() {
    boolean closesIt = requests.end() == null;
    requests.open(RemoteCall.Plain.CLOSE, new BlockingCall());
    Waiting.join(owner.whenDown());
    closed = true;
    return Stream.ofNullable(closesIt ? Objects.requireNonNull(requests.end()).closing() : null)
        .map(Failures::asStop)
        .toList();
  }

  @Override
  public CompletableFuture<?> whenClosed() {
    return requests.stopped;
  }

  @Override
  public boolean awaitDeliveries() {
    CompletableFuture<?>[] idle =
        Stream.concat(
                Stream.of(inputs.replies.whenIdle()),
                listeners.stream().map(each -> each.queue.whenIdle()))
            .toArray(CompletableFuture<?>[]::new);
    return Waiting.until(
        System.nanoTime() + settings.closeTimeout().toNanos(), CompletableFuture.allOf(idle));
  }

  @Override
  public Optional<SimulationHandle> handle() {
    return owner.handle();
  }

  @Override
  public Simulation.Status status() {
    if (requests.failure() != null && !closed) {
      return Simulation.Status.FAILED;
    }
    if (requests.end() != null) {
      return Simulation.Status.CLOSED;
    }
    return known().isRunning() ? Simulation.Status.RUNNING : Simulation.Status.PAUSED;
  }

  @Override
  public @Nullable SimulationException failure() {
    return requests.failure();
  }

  @Override
  public ClockStatus.Figures stats() {
    return known().figures();
  }

  @Override
  public SaveStats saveStats() {
    return known().saves();
  }

  @Override
  public boolean isSaving() {
    return !saves.isEmpty() || (requests.end() == null && known().saves().isUnderWay());
  }

  @Override
  public List<Stall> stalls() {
    return requests.end() == null ? List.copyOf(known().stalls()) : List.of();
  }

  void throwIfFailed() {
    SimulationException failure = requests.failure();
    if (failure != null) {
      throw failure;
    }
  }

  private RunStatus known() {
    return Objects.requireNonNull(requests.status());
  }

  /** A host's code that reads the world, and what it gave or threw the last time. */
  private final class Reader<R extends @Nullable Object> implements Supplier<R> {
    private final Function<WorldView, R> code;
    private @Nullable R answer;
    private @Nullable Throwable thrown;

    Reader(Function<WorldView, R> code) {
      this.code = code;
    }

    /** Runs it, lets the clock go on, and says whether the result counts. */
    boolean readOnce(RemoteRead read) {
      boolean counts = tryWith(read);
      read.giveBack(false);
      return counts;
    }

    /** Runs it, and says whether the result counts, as it does unless a node was lost meanwhile. */
    boolean tryWith(RemoteRead read) {
      thrown = null;
      reading.add(Thread.currentThread());
      try {
        answer = read.show(code);
      } catch (Throwable e) {
        thrown = e;
      } finally {
        reading.remove(Thread.currentThread());
      }
      return !read.wasInterrupted();
    }

    @Override
    @SuppressWarnings("NullAway") // The answer is null only if the code's R allows it.
    public R get() {
      if (thrown != null) {
        throw Failures.unchecked(thrown);
      }
      return answer;
    }
  }
}
