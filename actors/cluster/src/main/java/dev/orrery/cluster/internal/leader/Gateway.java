package dev.orrery.cluster.internal.leader;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.cluster.internal.protocol.SaveSummary;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.host.ListenerQueue;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.world.HostRequest;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.save.SaveRequest;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands the hosts' requests to the clock, and posts what comes of them. It never waits for the
 * clock.
 */
final class Gateway {
  final ResponseSender responses;

  private final SimulationHandle handle;
  private final Nodes nodes;
  private final RecoveredRun past;
  private final RunHistory history;
  private final Consumer<Asked> forLeader;
  private final Map<String, Class<? extends Record>> eventTypes = new HashMap<>();
  private final Map<NodeId, Long> senders = new ConcurrentHashMap<>();

  /** What takes back each request that can be. */
  private final Map<Key, Runnable> withdrawals = new ConcurrentHashMap<>();

  private final Map<Key, CompletableFuture<Boolean>> goals = new ConcurrentHashMap<>();
  private final Map<Key, ListenerQueue<?>> listeners = new ConcurrentHashMap<>();
  private final AtomicBoolean sentJournaledOutcomes = new AtomicBoolean();
  private volatile boolean isLent;

  /** A request, and whose it is. */
  record Asked(NodeId host, ToClock.Request request) {}

  private record Key(NodeId host, long request) {}

  /** Turns a listener's events into items for its host. */
  private record Relay<T extends Record>(
      long request, boolean hearsEarly, Consumer<ToHost.Item> items) implements Listener<T> {
    @Override
    public void onEvent(Event<T> event) {
      items.accept(new ToHost.Emitted(request, (EventLog.NumberedEvent) (Event<?>) event));
    }

    @Override
    public void onGap(Listener.Gap gap) {
      items.accept(new ToHost.Missed(request, gap));
    }
  }

  /** {@code forLeader} takes the requests to leave and to close. */
  Gateway(
      SimulationHandle handle,
      Nodes nodes,
      RecoveredRun past,
      RunHistory history,
      ResponseSender responses,
      Consumer<Asked> forLeader) {
    this.handle = handle;
    this.nodes = nodes;
    this.past = past;
    this.history = history;
    this.responses = responses;
    this.forLeader = forLeader;
    Stream.of(
            Stream.of(Record.class),
            Arrays.stream(Event.class.getClasses()),
            handle.world().model().eventTypes().stream())
        .<Class<?>>flatMap(types -> types)
        .forEach(type -> eventTypes.put(type.getName(), type.asSubclass(Record.class)));
  }

  void admit(NodeId host, long sender) {
    senders.put(host, sender);
    responses.admit(host);
  }

  boolean serves(NodeId host) {
    return senders.containsKey(host);
  }

  /** Forgets a host that has left, and all that it had asked for. */
  void dismiss(NodeId host) {
    senders.remove(host);
    responses.dismiss(host);
    // A world that it had set running runs on.
    goals.forEach(
        (key, reached) -> {
          if (key.host.equals(host)) {
            reached.complete(false);
          }
        });
    withdrawals.keySet().stream()
        .filter(key -> key.host.equals(host))
        .forEach(key -> withdraw(host, key.request));
  }

  void withdraw(NodeId host, long request) {
    Optional.ofNullable(withdrawals.remove(new Key(host, request))).ifPresent(Runnable::run);
  }

  /**
   * For a save that is taken at this boundary. Given the save's number, the result {@linkplain
   * #settle settles} the hosts, and has them hold the events that only the save can make durable.
   */
  LongConsumer settlement() {
    Map<Key, Supplier<List<ToHost.Item>>> marked = new LinkedHashMap<>();
    listeners.forEach((key, queue) -> marked.put(key, markUnsettled(key, queue)));
    return save -> {
      postOutcomes();
      marked.forEach(
          (key, unsettled) -> {
            List<ToHost.Item> items = unsettled.get();
            if (!items.isEmpty()) {
              responses.post(key.host, new ToHost.Held(key.request, save, items));
            }
          });
      responses.settle();
    };
  }

  /** Whether any events wait for a save. It waits for the journal. */
  boolean eventsAwaitASave() {
    postOutcomes();
    return listeners.entrySet().stream()
        .anyMatch(each -> !markUnsettled(each.getKey(), each.getValue()).get().isEmpty());
  }

  /** Notes a listener's events that are not durable now. The result gives those that still wait. */
  private <T extends Record> Supplier<List<ToHost.Item>> markUnsettled(
      Key key, ListenerQueue<T> queue) {
    Consumer<Listener<T>> unsettled = queue.markUnsettled();
    return () -> {
      List<ToHost.Item> items = new ArrayList<>();
      unsettled.accept(new Relay<>(key.request, false, items::add));
      return items;
    };
  }

  /** Waits until each host has the outcomes of all input that the boundary has let out. */
  void settle() {
    postOutcomes();
    responses.settle();
  }

  private void postOutcomes() {
    if (!sentJournaledOutcomes.getAndSet(true)) {
      senders.forEach(
          (host, sender) ->
              past.answered.forEach(
                  (input, outcome) -> {
                    if (input.sender() == sender) {
                      answer(new Key(host, input.number()), outcome);
                    }
                  }));
    }
    Journal journal = handle.saver().journal();
    if (journal != null) {
      // What waits for a save is in that save's file of the journal instead.
      Waiting.join(journal.flush());
    }
    // Under the lock, since an outcome may be there before anything has been hung on its future.
    CompletableFuture<?> delivered;
    synchronized (this) {
      delivered = handle.link().whenDelivered();
    }
    Waiting.join(delivered);
  }

  /** Answers a question of a reader that has the world. It waits for the nodes. */
  String hashOf(@Nullable String dimension) {
    if (!isLent) {
      throw new TermEndedException("the world is no longer lent");
    }
    return handle
        .world()
        .read(view -> dimension == null ? view.stateHash() : view.stateHash(dimension));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The host gets the answers.
  void take(Asked asked) {
    if (!serves(asked.host)) {
      return;
    }
    Key key = new Key(asked.host, asked.request.number());
    RemoteCall call = asked.request.call();
    if (call instanceof RemoteCall.Forward forward) {
      forward(key, forward.request());
    } else if (call instanceof RemoteCall.Run run) {
      run(asked, run.resumes());
    } else if (call instanceof RemoteCall.Listen listen) {
      listen(key, Objects.requireNonNull(eventTypes.get(listen.type())), listen.early());
    } else if (call == RemoteCall.Plain.READ) {
      handle.atBoundary(world -> lend(key));
    } else if (call == RemoteCall.Plain.PLACEMENT) {
      toClock(key, new HostRequest.Inspect<>(this::layoutOf));
    } else {
      forLeader.accept(asked);
    }
  }

  /** Takes some steps for a request, which an earlier leader has begun. */
  @SuppressWarnings("FutureReturnValueIgnored") // The host gets the answer.
  void step(Asked asked, long ticks) {
    toClock(new Key(asked.host, asked.request.number()), new HostRequest.Step(ticks));
  }

  /** Adds the goal of a request to run. The result completes when that is reached, or withdrawn. */
  @SuppressWarnings("FutureReturnValueIgnored") // Forgetting it cannot fail.
  CompletableFuture<Boolean> run(Asked asked, boolean resumes) {
    Key key = new Key(asked.host, asked.request.number());
    boolean hasCondition = ((RemoteCall.Run) asked.request.call()).hasCondition();
    CompletableFuture<Boolean> reached =
        toClock(key, new HostRequest.RunUntil(hasCondition ? view -> lend(key) : null, resumes));
    goals.put(key, reached);
    reached.whenComplete((done, thrown) -> goals.remove(key));
    return reached;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The host gets the answer.
  private void forward(Key key, HostRequest<?> request) {
    if (request instanceof HostRequest.Input<?> input) {
      queue(key, input);
    } else if (request instanceof HostRequest.Save) {
      afterSave(key, () -> Optional.of(handle.saver().request()));
    } else if (request instanceof HostRequest.AwaitSaves) {
      afterSave(key, handle.saver()::pending);
    } else {
      toClock(key, request);
    }
  }

  /**
   * Has the clock serve a request, and posts the answer. A host's node takes part in every tick, so
   * it has heard where its steps end before any is made.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Posting cannot fail.
  private <R extends @Nullable Object> CompletableFuture<R> toClock(
      Key key, HostRequest<R> request) {
    CompletableFuture<R> reply = new CompletableFuture<>();
    withdrawals.put(
        key,
        () -> {
          reply.cancel(false);
          handle.tell(new TickClock.Wake());
        });
    reply.whenComplete(
        (result, thrown) -> {
          withdrawals.remove(key);
          if (!reply.isCancelled()) {
            answer(key, result, thrown);
          }
        });
    handle.tell(
        new TickClock.Request<>(
            request,
            new TickClock.Caller(
                false, end -> responses.postNow(key.host, new ToHost.Accepted(key.request, end))),
            reply));
    return reply;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Posting cannot fail.
  private synchronized void queue(Key key, HostRequest.Input<?> input) {
    JournalEntry.InputId id =
        new JournalEntry.InputId(Objects.requireNonNull(senders.get(key.host)), key.request);
    Optional.ofNullable(past.answered.get(id))
        .ifPresentOrElse(
            known -> answer(key, known),
            () ->
                input
                    .queueIn(handle.link().inputQueue, id)
                    .thenAccept(outcome -> answer(key, outcome)));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Posting cannot fail.
  private void afterSave(Key key, Supplier<Optional<SaveRequest>> save) {
    CompletableFuture<? extends @Nullable Object> ended;
    try {
      ended =
          save.get()
              .<CompletableFuture<SaveSummary>>map(
                  request -> request.ended.thenApply(SaveSummary::of))
              .orElse(CompletableFuture.completedFuture(null));
    } catch (SimulationException | IllegalStateException refusal) {
      ended = CompletableFuture.failedFuture(refusal);
    }
    ended.whenComplete(
        (summary, thrown) -> {
          // Otherwise it is left unanswered, for the next leader.
          if (thrown == null || !history.handingOver) {
            answer(key, summary, thrown);
          }
        });
  }

  private <T extends Record> void listen(Key key, Class<T> type, boolean early) {
    AtomicInteger teleportListeners = ((RemoteBackend) handle.shards()).teleportListeners;
    int count = ListenerQueue.hearsOfTeleports(type) ? 1 : 0;
    teleportListeners.addAndGet(count);
    Relay<T> relay = new Relay<>(key.request, early, item -> responses.post(key.host, item));
    ListenerQueue<T> queue = handle.link().listen(type, relay, null);
    listeners.put(key, queue);
    withdrawals.put(
        key,
        () -> {
          queue.close();
          listeners.remove(key);
          teleportListeners.addAndGet(-count);
        });
  }

  /** Stands at the boundary while a host reads, and says whether its condition holds. */
  private boolean lend(Key key) {
    Optional<Integer> node = nodes.numberOf(key.host);
    isLent = true;
    try {
      boolean holds =
          node.isPresent()
              && nodes.call(node.get(), new ToHost.Lend(key.request, history.status(handle)));
      if (holds) {
        // The run is over, so its answer must not say that the world runs, as it did in the last
        // term.
        history.caughtUp();
      }
      return holds;
    } finally {
      isLent = false;
    }
  }

  private RemoteCall.Layout layoutOf(WorldState world) {
    Map<Integer, List<String>> names =
        world.entries().stream()
            .collect(
                Collectors.groupingBy(
                    entry -> nodes.placement.nodeOf(entry.ordinal),
                    Collectors.mapping(entry -> entry.name, Collectors.toList())));
    return new RemoteCall.Layout(
        nodes.present().stream()
            .map(
                node ->
                    new RemoteCall.Holding(
                        nodes.all().get(node).name(), names.getOrDefault(node, List.of())))
            .toList());
  }

  private void answer(Key key, @Nullable Object answer, @Nullable Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    // What was cut short by a loss is sent again to the next leader.
    if (!(cause instanceof TermEndedException)) {
      responses.post(
          key.host,
          cause == null
              ? ToHost.Answered.with(key.request, answer)
              : new ToHost.Threw(key.request, cause));
    }
  }

  private void answer(Key key, Outcome<?> outcome) {
    OutcomeValue<?> value = (OutcomeValue<?>) outcome;
    responses.post(
        key.host,
        new ToHost.Answered(
            key.request, value.status(), value.answer(), value.reason(), value.cause()));
  }
}
