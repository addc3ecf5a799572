package dev.orrery.internal.host;

import dev.orrery.Command;
import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins a world to its host: input goes in at a boundary, and outcomes and events come out. */
public final class HostLink {
  public final InputQueue inputQueue;
  private final EventDispatcher eventDispatcher;

  public final MessageRouter messageRouter;
  private final EventLog events;
  private final Runner commands;

  /**
   * What a driver decides.
   *
   * @param executor runs listeners and completes futures, though not within the call to it
   * @param onCommand asks for a boundary soon, at which to run the host's commands
   * @param waitGuard throws if this thread must not wait for a future, in the method named
   * @param journal the journal, if there is one
   */
  public record Wiring(
      int inputLimit,
      int eventLimit,
      Consumer<Runnable> executor,
      Runnable onCommand,
      Consumer<String> waitGuard,
      @Nullable Journal journal) {}

  /** Runs a command of the host's. */
  public interface Runner {
    <R extends @Nullable Object> Outcome<R> run(Command<R> command);
  }

  public HostLink(LiveWorld live, Runner commands, Wiring wiring) {

    this.commands = commands;
    events = live.outputs().events;
    inputQueue = new InputQueue(wiring);
    eventDispatcher = new EventDispatcher(wiring);
    messageRouter = new MessageRouter(live, inputQueue);
  }

  /**
   * Runs the commands queued by now and no more, so that no flood holds off a tick. It says if any
   * was.
   */
  public boolean runCommands() {
    List<HostInput.Order<?>> orders = inputQueue.takeCommands();
    try {
      for (int i = 0; i < orders.size() && !inputQueue.isStopped(); i++) {
        run(orders.get(i));
      }
    } catch (SimulationException fatal) {
      // The commands before it are complete.
      release(true);
      throw fatal;
    }
    return !orders.isEmpty();
  }

  /** Adds a listener. With no executor it runs on the driver's. */
  public <T extends Record> ListenerQueue<T> listen(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> executor) {
    return eventDispatcher.listen(type, listener, executor);
  }

  /** Has the first listeners get the events of a replay before any others. */
  public void beginWith(Journal.ReplayBacklog replayed) {
    eventDispatcher.beginWith(replayed);
  }

  /** Whether a release would acknowledge anything. */
  public boolean hasAcknowledgements() {
    return inputQueue.hasUnacknowledged() || eventDispatcher.wantsDurably(events);
  }

  /** Lets out the events and outcomes so far. It waits for no listener. */
  public void release(boolean isEnd) {
    eventDispatcher.release(events, isEnd);
    inputQueue.flush();
  }

  /** Lets out the outcomes so far, and keeps the events. */
  public void releaseOutcomes() {
    inputQueue.flush();
  }

  /** Lets out the events of all complete work, and then that of the simulation's failure. */
  public void fail(String reason) {
    events.dropUnfinished();
    inputQueue.stop("the simulation has failed: " + reason);
    release(true);
    events.add(Names.WORLD, new Event.SimulationFailed(reason));
    eventDispatcher.releaseFailure(events);
  }

  /** When the deliveries by now on the driver's executor will be done. Any thread may ask. */
  public CompletableFuture<?> whenDelivered() {
    return CompletableFuture.allOf(
        Stream.concat(Stream.of(inputQueue.whenIdle()), eventDispatcher.whenIdle())
            .toArray(CompletableFuture<?>[]::new));
  }

  private <R extends @Nullable Object> void run(HostInput.Order<R> order) {
    inputQueue.noteReceipt(order, OutcomeValue.done(null));
    inputQueue.answer(order, commands.run(order.command));
  }

  /**
   * A future for the host, which refuses a wait by a thread that must go on before it can complete.
   * So do the futures that are derived from it.
   */
  public static final class GuardedFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    private final Consumer<String> guard;

    /** The guard gets the name of a method that is about to wait, and throws if it must not. */
    public GuardedFuture(Consumer<String> guard) {
      this.guard = guard;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
      return new GuardedFuture<>(guard);
    }

    @Override
    public T join() {
      checkWait("join");
      return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
      checkWait("get");
      return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      checkWait("get");
      return super.get(timeout, unit);
    }

    private void checkWait(String method) {
      if (!isDone()) {
        guard.accept(method);
      }
    }
  }
}
