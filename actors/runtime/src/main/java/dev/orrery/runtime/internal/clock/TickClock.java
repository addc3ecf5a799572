package dev.orrery.runtime.internal.clock;

import dev.orrery.SimulationException;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import dev.orrery.internal.world.HostRequest;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.metrics.TickTracer;
import dev.orrery.runtime.internal.save.SaveJob;
import dev.orrery.runtime.internal.save.Saver;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongConsumer;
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
 * Has the shards perform each phase, merges their reports, and runs the boundary.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>One phase is out at a time, and the next starts only when it has been reported.
 *   <li>Requests are served only at a boundary, when no dimension has a task. The acks order all
 *       that the dimensions wrote before whatever the clock then reads.
 *   <li>Everything goes through the clock, so no message can overtake another.
 * </ul>
 */
public final class TickClock {
  private static final Logger LOG = LoggerFactory.getLogger(TickClock.class);

  /** What the clock is sent. */
  public sealed interface Command extends NoSerializationVerificationNeeded
      permits AtBoundary, Abandon, Wake, Commit, ShardExecutor.Reply {}

  /** A command that waits for a boundary. */
  sealed interface AtBoundary extends Command {}

  /** A query, a mutation, or a request to step, run or pause. Cancelling the reply withdraws it. */
  public record Request<R extends @Nullable Object>(
      HostRequest<R> request, Caller caller, CompletableFuture<R> reply) implements AtBoundary {}

  /**
   * Who makes a request.
   *
   * @param isOperator whether it is a person at the inspector, who gives way to the host
   * @param onAccepted is called once steps or a run are in force, before any of their ticks, with
   *     the tick at which all steps so far will be done
   */
  public record Caller(boolean isOperator, LongConsumer onAccepted) {
    public static final Caller HOST = new Caller(false, tick -> {});
    public static final Caller OPERATOR = new Caller(true, tick -> {});
  }

  /** Run the stop hooks, and end. */
  public record Close(CompletableFuture<Optional<SimulationException>> stopFailure)
      implements AtBoundary {}

  /** End now, even in the middle of a round. */
  public record Abandon() implements Command {}

  /** Look again at what there is to do. One too many does no harm. */
  public record Wake() implements Command, DeadLetterSuppression {}

  /** Commit a save that has been staged. */
  public record Commit(SaveJob save) implements Command {}

  private final WorldState world;
  private final Saver saver;
  private final ClockStatus status;
  private final RunControl runControl;

  private final ScheduledExecutorService timer;
  private final SimulationMetrics metrics;
  private final TickTracer tracer;
  private final MeteredRef<Command> self;
  private final ShardExecutor shards;
  private final Queue<AtBoundary> requests = new ArrayDeque<>();
  private final Behavior<Command> resting = behavior(this::whenResting);
  private final Behavior<Command> gathering = behavior(this::whenGathering);

  private @Nullable Close closing;
  private @Nullable SaveJob staged;
  private @Nullable Future<?> alarm;

  /** It takes a timer, since Pekko's own are too coarse to pace ticks. */
  public TickClock(
      ActorContext<Command> context,
      WorldState world,
      ShardBackend backend,
      Saver saver,
      Settings settings,
      ClockStatus status,
      SimulationMetrics metrics,
      ScheduledExecutorService timer) {

    this.metrics = metrics;
    tracer = new TickTracer(metrics);
    self = new MeteredRef<>(context.getSelf(), metrics.clock);
    this.saver = saver;
    this.world = world;
    this.status = status;
    this.timer = timer;
    shards = backend.executor(context, self::tell);
    runControl = new RunControl(new Pacer(settings.tickRate(), settings.maxCatchUpTicks()), status);
  }

  /** Starts the world at once, and gives the actor's first behaviour. */
  public Behavior<Command> start() {
    return guarded(
        unused -> {
          updateProbe();
          return begin(world.start(), System.nanoTime());
        },
        new Wake());
  }

  private void updateProbe() {
    world.setProbe(metrics.isOn() ? metrics.observers : null);
  }

  private Behavior<Command> whenResting(Command command) {
    keepForBoundary(command);
    return atBoundary();
  }

  private Behavior<Command> whenGathering(Command command) {
    if (!(command instanceof ShardExecutor.Reply reply)) {
      keepForBoundary(command);
      return Behaviors.same();
    }
    ShardReport report = shards.take(reply);
    return report == null ? Behaviors.same() : finish(report);
  }

  private void keepForBoundary(Command command) {
    if (command instanceof AtBoundary request) {
      requests.add(request);
    } else if (command instanceof Commit commit) {
      staged = commit.save;
    }
  }

  private Behavior<Command> begin(ShardTask first, long nowNanos) {
    status.setBusy(nowNanos);
    return send(first);
  }

  private Behavior<Command> send(ShardTask next) {
    status.clockRests();
    shards.start(next);
    return gathering;
  }

  private Behavior<Command> finish(ShardReport report) {
    status.clockWorks(System.nanoTime());
    if (report.phase().isInTick() && status.started.isDone()) {
      tracer.roundEnded(report, shards::trace);
    }
    SimulationException failure = null;
    try {
      ShardTask next = world.advance(report);
      if (next != null) {
        // A replay makes the start as long as it takes, so the watchdog times each round.
        return status.started.isDone() ? send(next) : begin(next, System.nanoTime());
      }
    } catch (SimulationException e) {
      failure = e;
    }
    if (closing != null) {
      if (failure != null) {
        world.fail(failure);
      } else if (status.failure() == null) {
        saver.offerFinal();
      }
      release();
      closing.stopFailure.complete(Optional.ofNullable(failure));
      return end();
    }
    if (failure != null) {
      fail(failure);
    } else if (status.started.isDone()) {
      long nowNanos = System.nanoTime();
      tracer.tickEnded(nowNanos);
      status.publishTick(world, runControl.skippedTicks(), nowNanos);
      world.release();
      saver.tickEnded();
    } else {
      status.publishStart(world.finishedTick());
    }
    status.setIdle();
    return atBoundary();
  }

  private Behavior<Command> atBoundary() {
    long nowNanos = System.nanoTime();
    status.clockWorks(nowNanos);
    tracer.betweenStarts(nowNanos);
    updateProbe();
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
    for (AtBoundary request = requests.poll(); request != null; request = requests.poll()) {
      if (request instanceof Close close) {
        closing = close;
        // In case a stop hook fails, or never returns.
        whileHealthy(saver::offerFinal);
        return begin(world.stop(), System.nanoTime());
      }
      Request<?> next = (Request<?>) request;
      whileHealthy(() -> serve(next));
    }
    return status.failure() == null ? tickWhenDue() : resting;
  }

  @SuppressWarnings("unchecked") // The sort of request says what its answer is.
  private <R extends @Nullable Object> void serve(Request<R> asked) {
    if (asked.request instanceof HostRequest.Query<R> query) {
      try {
        asked.reply.complete(query.applyTo(world));
      } catch (Throwable thrown) {
        asked.reply.completeExceptionally(new CompletionException(thrown));
      }
    } else if (asked.request instanceof HostRequest.Mutation<?> mutation) {
      // A caller that was interrupted has withdrawn it.
      if (!asked.reply.isDone()) {
        R outcome = (R) mutation.applyTo(world);
        release();
        asked.reply.complete(outcome);
      }
    } else {
      runControl.take((Request<Boolean>) asked, world.finishedTick());
    }
  }

  /** Lets out events and outcomes, once the figures that they speak of are public. */
  private void release() {
    status.publishTraffic(world.traffic());
    world.release();
  }

  /** A synchronous save holds back all but closing, which waits for it in any case. */
  private boolean isHeld() {
    return saver.holdsTheWorld() && requests.stream().noneMatch(Close.class::isInstance);
  }

  /** Does a boundary's work under the watchdog's eye, and answers whoever was waiting for it. */
  private void whileHealthy(Runnable work) {
    if (status.failure() != null) {
      return;
    }
    status.setBusy(System.nanoTime());
    try {
      work.run();
      release();
      if (!saver.holdsTheWorld()) {
        runControl.review(world);
      }
    } catch (SimulationException failure) {
      fail(failure);
    }
    status.setIdle();
  }

  private Behavior<Command> tickWhenDue() {
    cancelAlarm();
    if (saver.recordings.isBehind()) {
      // Its writer sends a Wake.
      return resting;
    }
    long nowNanos = System.nanoTime();
    boolean awaitsJobs = runControl.wantsTick(nowNanos) && !world.areJobsReady();
    long jobWaitNanos = nowNanos - status.awaitingSinceNanos().orElse(nowNanos);
    tracer.betweenEnds(nowNanos, jobWaitNanos > 0);
    status.setAwaitingJobs(awaitsJobs, nowNanos);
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
    boolean isNews = status.failure() == null;
    if (!status.fail(failure) && isNews) {
      LOG.error("the simulation has stopped", failure);
    }
    world.fail(failure);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Whoever closes waits for the saves.
  private Behavior<Command> end() {
    cancelAlarm();
    SimulationException failure = status.failure();
    if (failure != null) {
      // Another thread may have given the world up, and could not tell the listeners.
      world.fail(failure);
    }
    world.end();
    saver.finish();
    status.end();
    return Behaviors.stopped();
  }

  private Behavior<Command> behavior(Function<Command, Behavior<Command>> state) {
    return Behaviors.receive(
        (unused, command) -> guarded(state, command),
        (unused, signal) -> {
          if (signal instanceof PostStop && !status.ended.isDone()) {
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
    metrics.clock.begin();
    try {

      return command instanceof Abandon ? end() : state.apply(command);
    } catch (Throwable thrown) {
      fail(Failures.asStop(thrown));
      return end();
    } finally {
      status.clockRests();
      metrics.clock.end();
      // Pekko fails an actor that leaves its thread interrupted.
      Thread.interrupted();
    }
  }
}
