package dev.orrery.runtime.internal.clock;

import dev.orrery.SimulationException;
import dev.orrery.WorldView;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.tick.Failures;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.transaction.Remote;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.metrics.TickTracer;
import dev.orrery.runtime.internal.save.SaveActor;
import dev.orrery.runtime.internal.save.Saver;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends each round's tasks to the dimension actors, gathers their acks, and runs the boundary.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>One round is out at a time, and the next starts only when every ack of it is in.
 *   <li>Requests are served only at a boundary, when no dimension has a task. The acks order all
 *       that the dimensions wrote before whatever the clock then reads.
 *   <li>Everything goes through the clock, so no message can overtake another.
 * </ul>
 */
public final class TickClock {
  private static final Logger LOG = LoggerFactory.getLogger(TickClock.class);

  /** What the clock is sent. */
  public sealed interface Command extends NoSerializationVerificationNeeded {}

  /** A command that waits for a boundary. */
  public sealed interface Request extends Command {}

  /** Tick that many times, for the host or else for an operator. */
  public record Step(long ticks, boolean byHost, CompletableFuture<Boolean> reply)
      implements Request {}

  /** The same, and tells at which tick it will be done, before any of its ticks. */
  public record Plan(Step step, LongConsumer onPlanned) implements Request {}

  /** Run until the condition holds. */
  public record RunUntil(Predicate<WorldView> condition, CompletableFuture<Boolean> reply)
      implements Request {}

  /**
   * The same beside any others, as each node of a cluster may. The first that holds pauses the
   * world. One whose reply is cancelled does so only if it is the last, and one that is answered
   * with false never.
   *
   * @param resumes false to leave a paused world paused
   * @param onTaken runs once it is in force
   */
  public record Await(RunUntil run, boolean resumes, Runnable onTaken) implements Request {}

  /** Resume or pause. */
  public record SetRunning(boolean running, boolean byHost, CompletableFuture<Boolean> reply)
      implements Request {}

  /** Read the world. What the reader throws goes to the caller alone. */
  public record Read<T>(Function<WorldState, T> reader, CompletableFuture<T> reply)
      implements Request {}

  /** Run a command. What this throws, as opposed to what the command does, stops the simulation. */
  public record Execute<T>(Function<WorldState, T> command, CompletableFuture<T> reply)
      implements Request {}

  /** Run the stop hooks, and end. */
  public record Close(CompletableFuture<Optional<SimulationException>> stopFailure)
      implements Request {}

  /** End now, even in the middle of a round. */
  public record Abandon() implements Command {}

  /** Look again at what there is to do. One too many does no harm. */
  public record Wake() implements Command, DeadLetterSuppression {}

  /** What a dimension answers. */
  sealed interface Reply extends Command {}

  record Ack(int position, Report report, long nanos) implements Reply {}

  record Commit(SaveActor.Staged save) implements Command {}

  /** A dimension could not even make a report. */
  record Crashed(Throwable cause) implements Reply {}

  private final ActorContext<Command> context;
  private final WorldState world;
  private final Saver saver;
  private final ClockStatus progress;
  private final RunControl runControl;
  private final RequestDesk desk;
  private final ScheduledExecutorService timer;
  private final SimulationMetrics watch;
  private final TickTracer tracer;
  private final MeteredRef<Command> self;
  private final DimensionActors dimensions;
  private final Queue<Request> requests = new ArrayDeque<>();
  private final Behavior<Command> resting = behavior(this::whenResting);
  private final Behavior<Command> gathering = behavior(this::whenGathering);
  private @Nullable Round round;
  private @Nullable Close closing;
  private SaveActor.@Nullable Staged staged;
  private @Nullable Future<?> alarm;

  private TickClock(
      ActorContext<Command> context,
      WorldState world,
      Saver saver,
      Settings settings,
      ClockStatus progress,
      SimulationMetrics watch,
      ScheduledExecutorService timer) {
    this.context = context;
    this.watch = watch;
    tracer = new TickTracer(watch);
    self = new MeteredRef<>(context.getSelf(), watch.clock);
    this.saver = saver;
    this.world = world;
    this.progress = progress;
    this.timer = timer;
    dimensions = new DimensionActors(context, self::tell, world.workers(), watch, world.threads());
    runControl =
        new RunControl(new Pacer(settings.tickRate(), settings.maxCatchUpTicks()), progress);
    desk = new RequestDesk(world, runControl, progress);
  }

  /** A clock that starts the world at once. Pekko's own timers are too coarse to pace ticks. */
  public static Behavior<Command> create(
      WorldState world,
      Saver saver,
      Settings settings,
      ClockStatus progress,
      SimulationMetrics watch,
      ScheduledExecutorService timer) {
    return Behaviors.setup(
        context -> {
          TickClock clock = new TickClock(context, world, saver, settings, progress, watch, timer);
          return clock.guarded(unused -> clock.start(), new Wake());
        });
  }

  private Behavior<Command> start() {
    world.workers().onRemoved(dimensions::stop);
    saver.ownedBy(
        () ->
            new MeteredRef<>(
                context.messageAdapter(SaveActor.Staged.class, Commit::new), watch.clock));
    heedWatch();
    return begin(world.start(), System.nanoTime());
  }

  private void heedWatch() {
    world.setProbe(watch.isOn() ? watch.observers : null);
  }

  private Behavior<Command> whenResting(Command command) {
    keepForBoundary(command);
    return atBoundary();
  }

  private Behavior<Command> whenGathering(Command command) {
    Round current = Objects.requireNonNull(round);
    if (command instanceof Ack ack) {
      current.record(ack.position, ack.report);
      dimensions.took(ack.position, ack.nanos);
    } else {
      keepForBoundary(command);
    }
    return current.isComplete() ? finish(current) : Behaviors.same();
  }

  private void keepForBoundary(Command command) {
    if (command instanceof Request request) {
      requests.add(request);
    } else if (command instanceof Commit commit) {
      staged = commit.save;
    }
  }

  private Behavior<Command> begin(Round first, long nowNanos) {
    progress.setBusy(nowNanos);
    return send(first);
  }

  private Behavior<Command> send(Round next) {
    Remote remote = world.remote();
    if (remote != null) {
      return sendAway(remote, next);
    }
    round = next;
    // Whoever watches wants each dimension's own figures.
    if (next.size() == 1 && !watch.isOn()) {
      progress.clockRests();
      dimensions.performAlone(next);
    } else {
      dimensions.send(next);
    }
    if (next.size() == 0) {
      // Through the mailbox, so that a world with nothing to tick still hears requests.
      self.tell(new Wake());
    }
    return gathering;
  }

  /** The clock of a cluster has a thread to itself, so it waits where it is. */
  private Behavior<Command> sendAway(Remote remote, Round next) {
    progress.clockRests();
    round = remote.perform(next);
    // Through the mailbox, so that requests are heard between rounds.
    self.tell(new Wake());
    return gathering;
  }

  private Behavior<Command> finish(Round complete) {
    round = null;
    progress.clockWorks(System.nanoTime());
    if (complete.isInTick() && progress.started.isDone()) {
      tracer.roundEnded(complete, dimensions.inRound());
    }
    SimulationException failure = null;
    try {
      Round next = world.advance(complete);
      if (next != null) {
        // A replay makes the start as long as it takes, so the watchdog times each round.
        return progress.started.isDone() ? send(next) : begin(next, System.nanoTime());
      }
    } catch (SimulationException e) {
      failure = e;
    }
    if (closing != null) {
      if (failure != null) {
        world.fail(failure);
      } else if (progress.failure() == null) {
        saver.offerFinal();
      }
      desk.release();
      closing.stopFailure.complete(Optional.ofNullable(failure));
      return end();
    }
    if (failure != null) {
      fail(failure);
    } else if (progress.started.isDone()) {
      long nowNanos = System.nanoTime();
      tracer.tickEnded(nowNanos);
      progress.publishTick(world, runControl.skippedTicks(), nowNanos);
      world.release();
      saver.tickEnded();
    } else {
      progress.publishStart(world.finishedTick());
    }
    progress.setIdle();
    return atBoundary();
  }

  private Behavior<Command> atBoundary() {
    long nowNanos = System.nanoTime();
    progress.clockWorks(nowNanos);
    tracer.betweenStarts(nowNanos);
    heedWatch();
    if (staged != null) {
      saver.commit(staged);
      staged = null;
    }
    if (!isHeld()) {
      whileHealthy(() -> saver.around(world::serveHost));
    }
    if (isHeld()) {
      return resting;
    }
    for (Request request = requests.poll(); request != null; request = requests.poll()) {
      if (request instanceof Close close) {
        closing = close;
        // In case a stop hook fails, or never returns.
        whileHealthy(saver::offerFinal);
        return begin(world.stop(), System.nanoTime());
      }
      Request next = request;
      whileHealthy(() -> desk.serve(next));
    }
    return progress.failure() == null ? tickWhenDue() : resting;
  }

  /** A synchronous save holds back all but closing, which waits for it in any case. */
  private boolean isHeld() {
    return saver.holdsTheWorld() && requests.stream().noneMatch(Close.class::isInstance);
  }

  /** Does a boundary's work under the watchdog's eye, and answers whoever was waiting for it. */
  private void whileHealthy(Runnable work) {
    if (progress.failure() != null) {
      return;
    }
    progress.setBusy(System.nanoTime());
    try {
      work.run();
      desk.release();
      if (!saver.holdsTheWorld()) {
        runControl.review(world);
      }
    } catch (SimulationException failure) {
      fail(failure);
    }
    progress.setIdle();
  }

  private Behavior<Command> tickWhenDue() {
    cancelAlarm();
    if (saver.recordings.isBehind()) {
      // Its writer sends a Wake.
      return resting;
    }
    long nowNanos = System.nanoTime();
    boolean awaitsJobs = runControl.wantsTick(nowNanos) && !world.jobs().areReady();
    long jobWaitNanos = nowNanos - progress.awaitingSinceNanos().orElse(nowNanos);
    tracer.betweenEnds(nowNanos, jobWaitNanos > 0);
    progress.setAwaitingJobs(awaitsJobs, nowNanos);
    if (awaitsJobs) {
      // The last of them sends a Wake.
      return resting;
    }
    long waitNanos = runControl.claimTick(nowNanos);
    if (waitNanos == 0) {
      tracer.tickStarts(world.finishedTick() + 1, nowNanos, jobWaitNanos);
      return begin(world.tick(), nowNanos);
    }
    if (waitNanos == RunControl.NEVER) {
      tracer.rests();
    } else {
      alarm = timer.schedule(() -> self.tell(new Wake()), waitNanos, TimeUnit.NANOSECONDS);
    }
    return resting;
  }

  private void cancelAlarm() {
    if (alarm != null) {
      alarm.cancel(false);
      alarm = null;
    }
  }

  private void fail(SimulationException failure) {
    if (closing == null) {
      saver.refuse(failure);
    }
    boolean isNews = progress.failure() == null;
    if (!progress.fail(failure) && isNews) {
      LOG.error("the simulation has stopped", failure);
    }
    world.fail(failure);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Whoever closes waits for the saves.
  private Behavior<Command> end() {
    cancelAlarm();
    SimulationException failure = progress.failure();
    if (failure != null) {
      // Another thread may have given the world up, and could not tell the listeners.
      world.fail(failure);
    }
    world.end();
    saver.finish();
    progress.end();
    return Behaviors.stopped();
  }

  private Behavior<Command> behavior(Function<Command, Behavior<Command>> state) {
    return Behaviors.receive(
        (unused, command) -> guarded(state, command),
        (unused, signal) -> {
          if (signal instanceof PostStop && !progress.ended.isDone()) {
            fail(
                new SimulationException(
                    "the actor system ended while the simulation was open", null));
            return end();
          }
          return Behaviors.same();
        });
  }

  /** An Error that reached Pekko would end the actor system, which may be the host's. */
  private Behavior<Command> guarded(Function<Command, Behavior<Command>> state, Command command) {
    watch.clock.begin();
    try {
      if (command instanceof Crashed crashed) {
        throw crashed.cause;
      }
      return command instanceof Abandon ? end() : state.apply(command);
    } catch (Throwable thrown) {
      fail(Failures.asStop(thrown));
      return end();
    } finally {
      progress.clockRests();
      watch.clock.end();
      // Pekko fails an actor that leaves its thread interrupted.
      Thread.interrupted();
    }
  }
}
