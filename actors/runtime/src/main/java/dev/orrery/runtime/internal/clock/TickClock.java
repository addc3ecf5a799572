package dev.orrery.runtime.internal.clock;

import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.internal.dimension.DimensionWorker;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.tick.Failures;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.tick.WorldState;
import dev.orrery.runtime.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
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
  public sealed interface Command {}

  /** A command that waits for a boundary. */
  public sealed interface Request extends Command {}

  /** Tick that many times. */
  public record Step(long ticks, CompletableFuture<Boolean> reply) implements Request {}

  /** Run until the condition holds. */
  public record RunUntil(Predicate<WorldView> condition, CompletableFuture<Boolean> reply)
      implements Request {}

  /** Resume or pause. */
  public record SetRunning(boolean running, CompletableFuture<Boolean> reply) implements Request {}

  /** Freeze the world. */
  public record TakeSnapshot(CompletableFuture<Snapshot> reply) implements Request {}

  /** Run the stop hooks, and end. */
  public record Close(CompletableFuture<Optional<SimulationException>> stopFailure)
      implements Request {}

  /** End now, even in the middle of a round. */
  public record Abandon() implements Command {}

  /** Look again at what there is to do. One too many does no harm. */
  record Wake() implements Command {}

  record Ack(int position, Report report) implements Command {}

  /** A dimension could not even make a report. */
  record Crashed(Throwable cause) implements Command {}

  private final ActorContext<Command> context;
  private final WorldState world;
  private final Progress progress;
  private final Agenda agenda;
  private final ScheduledExecutorService timer;
  private final List<ActorRef<DimensionActor.Perform>> dimensions = new ArrayList<>();
  private final Queue<Request> requests = new ArrayDeque<>();
  private final Behavior<Command> resting = behavior(this::whenResting);
  private final Behavior<Command> gathering = behavior(this::whenGathering);
  private @Nullable Round round;
  private @Nullable Close closing;
  private @Nullable Future<?> alarm;

  private TickClock(
      ActorContext<Command> context,
      WorldState world,
      Settings settings,
      Progress progress,
      ScheduledExecutorService timer) {
    this.context = context;
    this.world = world;
    this.progress = progress;
    this.timer = timer;
    agenda = new Agenda(new Pacer(settings.tickRate(), settings.maxCatchUpTicks()), progress);
  }

  /** A clock that starts the world at once. Pekko's own timers are too coarse to pace ticks. */
  public static Behavior<Command> create(
      WorldState world, Settings settings, Progress progress, ScheduledExecutorService timer) {
    return Behaviors.setup(
        context -> {
          TickClock clock = new TickClock(context, world, settings, progress, timer);
          return clock.guarded(unused -> clock.start(), new Wake());
        });
  }

  private Behavior<Command> start() {
    for (DimensionWorker worker : world.workers()) {
      String name = "dimension-" + dimensions.size();
      dimensions.add(
          context.spawn(DimensionActor.create(worker), name, DispatcherSelector.sameAsParent()));
    }
    return begin(world.start(), System.nanoTime());
  }

  private Behavior<Command> whenResting(Command command) {
    if (command instanceof Request request) {
      requests.add(request);
    }
    return atBoundary();
  }

  private Behavior<Command> whenGathering(Command command) {
    Round current = Objects.requireNonNull(round);
    if (command instanceof Ack ack) {
      current.record(ack.position, ack.report);

    } else if (command instanceof Request request) {
      requests.add(request);
    }
    return current.isComplete() ? finish(current) : Behaviors.same();
  }

  private Behavior<Command> begin(Round first, long nowNanos) {
    progress.setBusy(nowNanos);
    return send(first);
  }

  private Behavior<Command> send(Round next) {
    round = next;
    ActorRef<Command> self = context.getSelf();
    for (int position = 0; position < next.size(); position++) {
      dimensions
          .get(next.ordinal(position))
          .tell(new DimensionActor.Perform(next.task(position), position, self));
    }
    if (next.size() == 0) {
      // Through the mailbox, so that a world with nothing to tick still hears requests.
      self.tell(new Wake());
    }
    return gathering;
  }

  private Behavior<Command> finish(Round complete) {
    round = null;
    SimulationException failure = null;
    try {
      Round next = world.conductor().advance(complete);
      if (next != null) {
        return send(next);
      }
    } catch (SimulationException e) {
      failure = e;
    }
    if (closing != null) {
      closing.stopFailure.complete(Optional.ofNullable(failure));
      return end();
    }
    if (failure != null) {
      fail(failure);
    } else if (!progress.started.complete(true)) {
      progress.publishTick(world.conductor(), agenda.skippedTicks(), System.nanoTime());
    }
    progress.setIdle();
    return atBoundary();
  }

  private Behavior<Command> atBoundary() {
    boolean healthy = progress.failure() == null;
    if (healthy) {
      agenda.review(world);
    }
    for (Request request = requests.poll(); request != null; request = requests.poll()) {
      if (request instanceof Close close) {
        closing = close;
        return begin(world.conductor().stop(), System.nanoTime());
      }
      if (healthy) {
        serve(request);
        agenda.review(world);
      }
    }
    return healthy ? tickWhenDue() : resting;
  }

  private void serve(Request request) {
    if (request instanceof Step step) {
      agenda.step(step);
    } else if (request instanceof RunUntil run) {
      agenda.runUntil(run);
    } else if (request instanceof SetRunning set) {
      agenda.setRunning(set.running);
      set.reply.complete(true);
    } else if (request instanceof TakeSnapshot take) {
      take.reply.complete(world.snapshot());
    }
  }

  private Behavior<Command> tickWhenDue() {
    cancelAlarm();
    long nowNanos = System.nanoTime();
    long waitNanos = agenda.claimTick(nowNanos);
    if (waitNanos == 0) {
      return begin(world.conductor().tick(), nowNanos);
    }
    if (waitNanos != Agenda.NEVER) {
      ActorRef<Command> self = context.getSelf();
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
    if (!progress.fail(failure)) {
      LOG.error("the simulation has stopped", failure);
    }
  }

  private Behavior<Command> end() {
    cancelAlarm();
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
    try {
      if (command instanceof Crashed crashed) {
        throw crashed.cause;
      }
      return command instanceof Abandon ? end() : state.apply(command);
    } catch (Throwable thrown) {
      fail(Failures.asStop(thrown));
      return end();
    }
  }
}
