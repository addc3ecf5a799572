package dev.orrery.cluster.internal.leader;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Subscription;
import dev.orrery.WorldView;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.SaveSummary;
import dev.orrery.cluster.internal.protocol.SerializedWorld;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.host.EventDispatcher;
import dev.orrery.internal.host.InputQueue;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.save.SaveRequest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * Hands the requests of the hosts to the clock, and posts what comes of them. It never waits for
 * the clock.
 */
final class Gateway {
  private final SimulationHandle window;
  private final Parts parts;
  private final Map<String, Class<? extends Record>> eventTypes = new HashMap<>();
  private final Map<ActorRef, Long> senders = new ConcurrentHashMap<>();

  /** What takes back each request that can be. */
  private final Map<Key, Runnable> withdrawals = new ConcurrentHashMap<>();

  private final Map<Key, CompletableFuture<Boolean>> goals = new ConcurrentHashMap<>();
  private final AtomicBoolean toldOfJournal = new AtomicBoolean();
  private volatile @Nullable WorldState lent;

  /**
   * The rest of the term.
   *
   * @param forTerm takes the requests to leave and to close
   */
  record Parts(
      ModelDef model,
      Nodes nodes,
      FarDimensions dimensions,
      RecoveredRun past,
      RunHistory history,
      ClusterMonitor monitor,
      ResponseSender responses,
      BiConsumer<ActorRef, ToClock.Request> forTerm) {}

  private record Key(ActorRef host, long request) {}

  Gateway(SimulationHandle window, Parts parts) {
    this.window = window;
    this.parts = parts;
    Stream.of(
            Stream.of(Record.class),
            Arrays.stream(Event.class.getClasses()),
            parts.model.messageTypes().events().stream())
        .<Class<?>>flatMap(types -> types)
        .forEach(type -> eventTypes.put(SavedNames.of(type), type.asSubclass(Record.class)));
  }

  void admit(ActorRef host, long sender) {
    senders.put(host, sender);
    parts.responses.admit(host);
  }

  /** Forgets a host that has left, and all that it had asked for. */
  void dismiss(ActorRef host) {
    senders.remove(host);
    parts.responses.dismiss(host);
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

  void withdraw(ActorRef host, long request) {
    Optional.ofNullable(withdrawals.remove(new Key(host, request))).ifPresent(Runnable::run);
  }

  /** Waits until each host has been told of all input that the boundary has let out. */
  void settle() {
    if (!toldOfJournal.getAndSet(true)) {
      senders.forEach(
          (host, sender) ->
              parts
                  .past
                  .outcomes()
                  .forEach(
                      (input, outcome) -> {
                        if (input.sender() == sender) {
                          tell(new Key(host, input.number()), outcome);
                        }
                      }));
    }
    Journal journal = window.saver().journal();
    if (journal != null) {
      // What waits for a save is in that save's file of the journal instead.
      journal.flush().join();
    }
    // Under the lock, since an outcome may be there before anything has been hung on its future.
    CompletableFuture<?> delivered;
    synchronized (this) {
      delivered = window.link().whenDelivered();
    }
    delivered.join();
    parts.responses.settle();
  }

  /** Answers a question of a reader that has the world. It waits for the nodes. */
  Reply hashOf(@Nullable String dimension) {
    WorldState world = lent;
    if (world == null) {
      throw new TermEndedException("the world is no longer lent");
    }
    return new Reply.Text(
        world.read(view -> dimension == null ? view.stateHash() : view.stateHash(dimension)));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The host is told when a goal is reached.
  void take(ActorRef host, ToClock.Request request) {
    Key key = new Key(host, request.number());
    Want want = request.want();
    if (!senders.containsKey(host)) {
      return;
    }
    if (want instanceof Want.Input input) {
      take(key, input);
    } else if (want instanceof Want.Steps steps) {
      step(host, request.number(), steps.ticks());
    } else if (want instanceof Want.Running set) {
      window.request(new TickClock.SetRunning(set.running(), true, replyTo(key, done -> null)));
    } else if (want instanceof Want.Run run) {
      run(host, request.number(), run.hasCondition(), run.resumes());
    } else if (want instanceof Want.Listen listen) {
      listen(key, Objects.requireNonNull(eventTypes.get(listen.type())), listen.early());
    } else {
      take(key, (Want.Plain) want, request);
    }
  }

  /**
   * A host's node takes part in every tick, so it has heard where its steps end before any is made.
   */
  void step(ActorRef host, long request, long ticks) {
    TickClock.Step step =
        new TickClock.Step(ticks, true, replyTo(new Key(host, request), done -> null));
    window.request(
        new TickClock.Plan(
            step, end -> parts.responses.postNow(host, new ToHost.Accepted(request, end))));
  }

  /** Adds a goal. The result completes when that is reached, or withdrawn. */
  @SuppressWarnings("FutureReturnValueIgnored") // Forgetting it cannot fail.
  CompletableFuture<Boolean> run(
      ActorRef host, long request, boolean hasCondition, boolean resumes) {
    Key key = new Key(host, request);
    CompletableFuture<Boolean> reached = replyTo(key, done -> null);
    Predicate<WorldView> condition = view -> hasCondition && lend(key, view.seed());
    window.request(
        new TickClock.Await(
            new TickClock.RunUntil(condition, reached),
            resumes,
            () -> parts.responses.postNow(host, new ToHost.Accepted(request, 0))));
    goals.put(key, reached);
    reached.whenComplete((done, thrown) -> goals.remove(key));
    return reached;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Posting cannot fail.
  private synchronized void take(Key key, Want.Input input) {
    JournalEntry.InputId stamp =
        new JournalEntry.InputId(Objects.requireNonNull(senders.get(key.host)), key.request);
    InputQueue inputQueue = window.link().inputQueue;
    Optional<Outcome<?>> known = parts.past.outcomeOf(stamp);
    if (known.isPresent()) {
      tell(key, known.get());
    } else if (input instanceof Want.Submit submit) {
      inputQueue.submit(submit.command(), stamp).thenAccept(outcome -> tell(key, outcome));
    } else if (input instanceof Want.Send send) {
      inputQueue
          .send(send.dimension(), send.entity(), send.message(), stamp)
          .thenAccept(outcome -> tell(key, outcome));
    }
  }

  private void take(Key key, Want.Plain want, ToClock.Request request) {
    switch (want) {
      case READ ->
          window.request(
              new TickClock.Read<>(world -> lend(key, world.seed()), new CompletableFuture<>()));
      case SNAPSHOT ->
          window.request(
              new TickClock.Read<>(
                  world -> SerializedWorld.of(world.snapshot(Map.of())),
                  replyTo(key, world -> world)));
      case PLACEMENT ->
          window.request(new TickClock.Read<>(world -> layout(), replyTo(key, layout -> layout)));
      case SAVE -> afterSave(key, () -> Optional.of(window.saver().request()));
      case AWAIT_SAVES -> afterSave(key, window.saver()::pending);
      case LEAVE, CLOSE -> parts.forTerm.accept(key.host, request);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Posting cannot fail.
  private void afterSave(Key key, Supplier<Optional<SaveRequest>> save) {
    CompletableFuture<? extends @Nullable Object> ended;
    try {
      ended =
          save.get()
              .<CompletableFuture<SaveSummary>>map(wish -> wish.ended.thenApply(SaveSummary::of))
              .orElse(CompletableFuture.completedFuture(null));
    } catch (SimulationException | IllegalStateException refusal) {
      ended = CompletableFuture.failedFuture(refusal);
    }
    ended.whenComplete(
        (facts, thrown) -> {
          // Otherwise it is left unanswered, for the next clock.
          if (thrown == null || !parts.history.handingOver) {
            tell(key, facts, thrown);
          }
        });
  }

  private <T extends Record> void listen(Key key, Class<T> type, boolean early) {
    int forTrips = EventDispatcher.hearsOfTrips(type) ? 1 : 0;
    parts.monitor.listenersForTrips.addAndGet(forTrips);
    Subscription subscription =
        window
            .link()
            .eventDispatcher
            .listen(
                type,
                new Listener<>() {
                  @Override
                  public void onEvent(Event<T> event) {
                    parts.responses.post(
                        key.host,
                        new ToHost.Heard(key.request, (EventLog.NumberedEvent) (Event<?>) event));
                  }

                  @Override
                  public boolean hearsEarly() {
                    return early;
                  }

                  @Override
                  public void onGap(Listener.Gap gap) {
                    parts.responses.post(key.host, new ToHost.Missed(key.request, gap));
                  }
                },
                null);
    withdrawals.put(
        key,
        () -> {
          subscription.close();
          parts.monitor.listenersForTrips.addAndGet(-forTrips);
        });
  }

  /** Stands at the boundary while a host reads, and says whether its condition holds. */
  private boolean lend(Key key, long seed) {
    Optional<Integer> node = parts.nodes.numberOf(key.host);
    lent = window.world();
    try {
      return node.isPresent()
          && ((Reply.Count)
                      parts.nodes.call(
                          node.get(),
                          new ToHost.Lend(key.request, seed, parts.history.status(window))))
                  .count()
              != 0;
    } finally {
      lent = null;
    }
  }

  private Want.Layout layout() {
    Nodes nodes = parts.nodes;
    Map<Integer, List<String>> names =
        parts.dimensions.entries().stream()
            .collect(
                Collectors.groupingBy(
                    entry -> nodes.placement.nodeOf(entry.ordinal),
                    Collectors.mapping(entry -> entry.name, Collectors.toList())));
    return new Want.Layout(
        nodes.present().stream()
            .map(
                node ->
                    new Want.Holding(
                        nodes.all().get(node).name(), names.getOrDefault(node, List.of())))
            .toList());
  }

  /** A future for the clock to complete, whose result a host is then told. */
  @SuppressWarnings("FutureReturnValueIgnored") // Posting cannot fail.
  private <T> CompletableFuture<T> replyTo(Key key, Function<T, @Nullable Object> answerOf) {
    CompletableFuture<T> reply = new CompletableFuture<>();
    withdrawals.put(
        key,
        () -> {
          reply.cancel(false);
          window.wake();
        });
    reply.whenComplete(
        (result, thrown) -> {
          withdrawals.remove(key);
          if (!reply.isCancelled()) {
            tell(key, thrown == null ? answerOf.apply(result) : null, thrown);
          }
        });
    return reply;
  }

  private void tell(Key key, @Nullable Object answer, @Nullable Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    // What was cut short by a loss is sent again to the next clock.
    if (!(cause instanceof TermEndedException)) {
      parts.responses.post(
          key.host,
          cause == null
              ? ToHost.Answered.with(key.request, answer)
              : new ToHost.Threw(key.request, cause));
    }
  }

  private void tell(Key key, Outcome<?> outcome) {
    OutcomeValue<?> ending = (OutcomeValue<?>) outcome;
    parts.responses.post(
        key.host,
        new ToHost.Answered(
            key.request, ending.status(), ending.answer(), ending.reason(), ending.cause()));
  }
}
