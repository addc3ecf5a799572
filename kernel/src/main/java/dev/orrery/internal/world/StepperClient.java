package dev.orrery.internal.world;

import dev.orrery.Command;
import dev.orrery.EntityId;
import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.LocalWorld;
import dev.orrery.OutboxConsumer;
import dev.orrery.Outcome;
import dev.orrery.Request;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.Subscription;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import dev.orrery.WorldView;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.model.MessageTypes;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.OutboxDef;
import dev.orrery.internal.model.RequestHook;
import dev.orrery.internal.model.SharedDef;
import dev.orrery.internal.value.DecimalCheck;
import dev.orrery.internal.view.Capture;
import dev.orrery.internal.view.HostViews;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks a host's calls, and turns them into requests. A subclass gets those to the world. */
public abstract class StepperClient implements Stepper {
  private final MessageTypes types;
  private final HostViews views;
  private final SharedDef shared;
  private final Map<String, OutboxReader> readers = new ConcurrentHashMap<>();

  /** Where and when the consumers of outboxes run. Any thread may call it. */
  public interface ConsumerDriver {
    /** Runs work where listeners run. */
    void execute(Runnable work);

    /** Runs work there after a pause, unless the simulation is over by then. */
    void after(Duration pause, Runnable work);

    /** Whether the simulation has closed or failed. */
    boolean isOver();

    /** Has a command that was just submitted run soon, if it would not by itself. */
    default void serveSoon() {}

    /** Limits the time of a consumer's call on this thread, until the result is run. */
    default Runnable watch(String outbox) {
      return () -> {};
    }

    /** Whether there is a store whose outcomes do not wait for the disk. */
    default boolean needsSaves() {
      return false;
    }

    /** Requests a save, if it {@link #needsSaves}. */
    default CompletableFuture<?> save() {
      return CompletableFuture.completedFuture(true);
    }
  }

  protected StepperClient(ModelDef model) {
    shared = model.shared();
    types = model.messageTypes();
    views = new HostViews(model, new ViewSource());
  }

  protected abstract ConsumerDriver consumerDriver();

  /** Waits for the answer to a query. Errors name the host's method. */
  protected abstract <R extends @Nullable Object> R query(
      String method, HostRequest.Query<R> query);

  /** Waits until a command has run, and its outcome may be acknowledged. */
  protected abstract <R extends @Nullable Object> Outcome<R> mutate(
      String method, HostRequest.Mutation<R> mutation);

  protected abstract <R extends @Nullable Object> CompletableFuture<Outcome<R>> queue(
      HostRequest.Input<R> input);

  /** Adds a listener, on the driver's executor unless the host gives its own. */
  protected abstract <T extends Record> Subscription subscribe(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> executor);

  /** Throws if this thread runs hooks, commands or a reader, and so must not wait for the world. */
  protected abstract void checkOutside(String method);

  /** Whether ticks may follow each other while the host makes no call. */
  protected abstract boolean ticksByItself();

  @Override
  public final Snapshot snapshot() {
    return query("snapshot", new HostRequest.TakeSnapshot());
  }

  @Override
  public final <R extends @Nullable Object> R read(Function<WorldView, R> reader) {
    return query("read", new HostRequest.Read<>(Objects.requireNonNull(reader, "reader")));
  }

  @Override
  public final <R extends @Nullable Object> R execute(Command<R> command) {
    types.commands().require(command);
    DecimalCheck.require(command);
    return resultOf("execute", new HostRequest.Execute<>(command));
  }

  @Override
  public final <R extends @Nullable Object> R executeLocal(Function<LocalWorld, R> command) {
    Objects.requireNonNull(command, "command");
    return resultOf("executeLocal", new HostRequest.ExecuteLocal<>(command));
  }

  private <R extends @Nullable Object> R resultOf(String method, HostRequest.Mutation<R> mutation) {
    try {
      return OutcomeValue.durableResult(mutate(method, mutation));
    } finally {
      // It may have run, even if the wait for it was interrupted.
      views.noteCommand();
    }
  }

  @Override
  public final <R extends @Nullable Object> CompletableFuture<Outcome<R>> submit(
      Command<R> command) {
    types.commands().require(command);
    DecimalCheck.require(command);
    CompletableFuture<Outcome<R>> outcome = queue(new HostRequest.Submit<>(command));
    // A capture first runs the commands that were queued before it.
    views.noteCommand();
    return outcome;
  }

  @Override
  public final CompletableFuture<Outcome<Void>> send(String dimension, Record message) {
    return queueFor(dimension, plain(message));
  }

  @Override
  public final CompletableFuture<Outcome<Void>> send(EntityId entity, Record message) {
    return queueFor(entity, plain(message));
  }

  @Override
  public final <R extends @Nullable Object> CompletableFuture<Outcome<R>> ask(
      String dimension, Request<R> request) {
    return queueFor(dimension, asRecord(request));
  }

  @Override
  public final <R extends @Nullable Object> CompletableFuture<Outcome<R>> ask(
      EntityId entity, Request<R> request) {
    return queueFor(entity, asRecord(request));
  }

  private <R extends @Nullable Object> CompletableFuture<Outcome<R>> queueFor(
      String dimension, Record message) {
    types.requireMessage(message);
    DecimalCheck.require(message);
    return queue(
        new HostRequest.Send<R>(Objects.requireNonNull(dimension, "dimension"), null, message));
  }

  private <R extends @Nullable Object> CompletableFuture<Outcome<R>> queueFor(
      EntityId entity, Record message) {
    types.entityMessageHook(message);
    DecimalCheck.require(message);
    return queue(
        new HostRequest.Send<R>(Names.WORLD, Objects.requireNonNull(entity, "entity"), message));
  }

  private static Record plain(Record message) {
    RequestHook.requirePlain(message.getClass(), "use ask, and not send");
    return message;
  }

  private static Record asRecord(Request<?> request) {
    if (Objects.requireNonNull(request, "request") instanceof Record record) {
      return record;
    }
    throw new IllegalArgumentException(
        "a request must be a record, so that it can be stored and sent");
  }

  @Override
  public final <T extends Record> Subscription listen(Class<T> type, Listener<T> listener) {
    return listenOn(null, type, listener);
  }

  @Override
  public final <T> Subscription consume(
      String outbox, Class<T> type, OutboxConsumer<? super T> consumer) {
    Objects.requireNonNull(consumer, "consumer");
    OutboxDef declared = shared.outbox(outbox);
    declared.requireAllAre(type);
    OutboxReader reader =
        new OutboxReader(
            declared,
            (key, event) -> consumer.accept(key, type.cast(event)),
            this,
            consumerDriver());
    readers.merge(
        outbox,
        reader,
        (earlier, next) -> {
          if (!earlier.isClosed()) {
            throw new IllegalStateException(
                "outbox %s has a consumer already; close its subscription first"
                    .formatted(Names.quote(outbox)));
          }
          next.follow(earlier);
          return next;
        });
    reader.start();
    return reader;
  }

  @Override
  public final int backlog(String outbox) {
    return query("backlog", new HostRequest.CountBacklog(shared.outbox(outbox).name()));
  }

  /** Stops the consumers. The result completes once their last acknowledgements are queued. */
  protected final CompletableFuture<?> closeConsumers() {
    List<OutboxReader> all = List.copyOf(readers.values());
    all.forEach(OutboxReader::close);
    return CompletableFuture.allOf(
        all.stream().map(reader -> reader.ended).toArray(CompletableFuture<?>[]::new));
  }

  protected final <T extends Record> Subscription listenOn(
      @Nullable Consumer<Runnable> executor, Class<T> type, Listener<T> listener) {
    Objects.requireNonNull(listener, "listener");
    if (type != Record.class && type.getEnclosingClass() != Event.class) {
      types.requireEvent(type);
    }
    return subscribe(type, listener, executor);
  }

  @Override
  public final View openView(ViewSpec spec) {
    return views.open(spec);
  }

  private final class ViewSource implements HostViews.Source {
    @Override
    public Capture capture(Capture.Request request) {
      return query("poll", new HostRequest.CaptureViews(request));
    }

    @Override
    public long tick() {
      return StepperClient.this.tick();
    }

    @Override
    public boolean isRunning() {
      return ticksByItself();
    }

    @Override
    public boolean isOver() {
      return consumerDriver().isOver();
    }

    @Override
    public void requireDimension(String name) {
      query("openView", new HostRequest.RequireDimension(name));
    }

    @Override
    public void checkOutside(String method) {
      StepperClient.this.checkOutside(method);
    }

    @Override
    public Subscription onTick(Runnable action) {
      return subscribe(Event.TickEnded.class, Listener.early(event -> action.run()), null);
    }
  }
}
