package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.tick.Round;
import dev.orrery.internal.transaction.LocalDimensions;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.job.ActorWorkerPool;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * The actor that stands for the clock on one node of a cluster. It has the node's dimensions
 * perform rounds, and between rounds they belong to the work that it is given. It never waits.
 */
@SuppressWarnings("NullAway.Init") // Starting it fills in the rest.
public final class Foreman implements Executor {
  public final SimulationMetrics watch;
  public final ActorWorkerPool workerPool;

  private final LocalDimensions workers;
  private final ClockStatus progress;
  private final int threads;
  private final Consumer<Throwable> onCrash;

  /** Work that came during a round. */
  private final Queue<Runnable> waiting = new ArrayDeque<>();

  private ActorRef<Runnable> self;
  private Supplier<List<Stall>> stalls;
  private DimensionActors dimensions;
  private @Nullable Round round;
  private Runnable afterRound = () -> {};
  private volatile Runnable onWake = () -> {};
  private boolean stopped;

  public Foreman(
      LocalDimensions workers,
      ClockStatus progress,
      SimulationMetrics watch,
      ActorWorkerPool workerPool,
      int threads,
      Consumer<Throwable> onCrash) {
    this.workers = workers;
    this.progress = progress;
    this.watch = watch;
    this.workerPool = workerPool;
    this.threads = threads;
    this.onCrash = onCrash;
  }

  /** Comes before all else. */
  public void start(
      Function<Behavior<Runnable>, ActorRef<Runnable>> spawner,
      Supplier<List<Stall>> watchdog,
      Runnable onStopped) {
    stalls = watchdog;
    Behavior<Runnable> behavior =
        Behaviors.setup(
            context -> {
              dimensions =
                  new DimensionActors(
                      context,
                      reply -> context.getSelf().tell(() -> take(reply)),
                      workers,
                      watch,
                      threads);
              workers.onRemoved(dimensions::stop);
              return Behaviors.receive(
                  (unused, work) -> guarded(work),
                  (unused, signal) -> {
                    if (signal instanceof PostStop) {
                      onStopped.run();
                    }
                    return Behaviors.same();
                  });
            });
    self = spawner.apply(behavior);
  }

  /** Does work in its turn, once no round is under way. Any thread may call it. */
  @Override
  public void execute(Runnable work) {
    self.tell(() -> waiting.add(work));
  }

  /** Says what to do when jobs that were awaited are done. */
  public void onWake(Runnable work) {
    onWake = work;
  }

  /** Any thread may call it. */
  public void wake() {
    execute(() -> onWake.run());
  }

  /** Any thread may ask. */
  public List<Stall> stalls() {
    return stalls.get();
  }

  // Only the work that it is doing may call these.

  /** Has a round performed, and then goes on with {@code next}, ahead of any other work. */
  public void perform(Round tasks, Runnable next) {
    round = tasks;
    afterRound = next;
    progress.setBusy(System.nanoTime());
    // With a thread for each task no order is better than another, and this saves waking one.
    if (tasks.size() > 0 && tasks.size() <= threads && !watch.isOn()) {
      tasks.record(0, dimensions.performHere(tasks));
    } else {
      dimensions.send(tasks);
    }
  }

  /** Those that had a task in the last round. */
  public List<DimensionMetrics> inRound() {
    return dimensions.inRound();
  }

  /** Runs hooks on this thread under the watchdog's eye. */
  public <T> T watched(Supplier<T> hooks) {
    progress.setBusy(System.nanoTime());
    try {
      return hooks.get();
    } finally {
      progress.setIdle();
    }
  }

  /** Tells the watchdog whether a tick is waiting for jobs. */
  public void awaitsJobs(boolean awaiting, long tick) {
    progress.publishStart(tick - 1);
    progress.setAwaitingJobs(awaiting, System.nanoTime());
  }

  /** Ends the actor, and does no more work. */
  public void stop() {
    stopped = true;
  }

  private void take(TickClock.Reply reply) {
    if (reply instanceof TickClock.Ack ack) {
      Objects.requireNonNull(round).record(ack.position(), ack.report());
      dimensions.took(ack.position(), ack.nanos());
    } else {
      onCrash.accept(((TickClock.Crashed) reply).cause());
    }
  }

  private Behavior<Runnable> guarded(Runnable message) {
    for (Runnable work = message; work != null && !stopped; work = next()) {
      try {
        work.run();
      } catch (Throwable thrown) {
        // An Error that reached Pekko would end the actor system.
        onCrash.accept(thrown);
      }
    }
    // Pekko fails an actor that leaves its thread interrupted.
    Thread.interrupted();
    return stopped ? Behaviors.stopped() : Behaviors.same();
  }

  private @Nullable Runnable next() {
    if (round == null) {
      return waiting.poll();
    }
    if (!round.isComplete()) {
      return null;
    }
    round = null;
    progress.setIdle();
    return afterRound;
  }
}
