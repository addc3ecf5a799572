package dev.orrery.runtime.internal.clock;

import dev.orrery.WorldView;
import dev.orrery.internal.world.HostRequest;
import dev.orrery.internal.world.WorldState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the clock ticks, from the requests to step, run and pause. It is consulted only at a
 * boundary.
 */
final class RunControl {
  /** What {@link #claimTick} gives when nothing is wanted. */
  static final long NEVER = -1;

  private final Pacer pacer;
  private final ClockStatus status;

  /** Each has a caller that waits for it, so there are no more of these than threads. */
  private final Queue<Steps> steps = new ArrayDeque<>();

  private final List<Goal> goals = new ArrayList<>(1);

  /** How many of the goals have been asked since the last tick. */
  private int goalsAsked;

  private boolean running;
  private boolean resumedByOperator;

  /** It outlasts a run, so that a host that runs in stages does not undo it with the next. */
  private boolean pausedByOperator;

  private record Goal(@Nullable Predicate<WorldView> condition, CompletableFuture<Boolean> reply) {}

  private static final class Steps {
    final CompletableFuture<Boolean> reply;
    final boolean byHost;
    long left;

    Steps(long ticks, boolean byHost, CompletableFuture<Boolean> reply) {
      this.reply = reply;
      this.byHost = byHost;
      left = ticks;
    }
  }

  RunControl(Pacer pacer, ClockStatus status) {
    this.pacer = pacer;
    this.status = status;
  }

  /** Takes a request to step, run or pause. */
  void take(TickClock.Request<Boolean> asked, long finishedTick) {
    boolean byHost = !asked.caller().isOperator();
    if (asked.request() instanceof HostRequest.Step step) {
      step(step.ticks(), byHost, asked.reply());
    } else if (asked.request() instanceof HostRequest.RunUntil run) {
      goals.add(new Goal(run.condition(), asked.reply()));
      if (run.resumes() && !pausedByOperator) {
        setRunning(true);
      }
    } else {
      setRunning(((HostRequest.SetRunning) asked.request()).running(), byHost, asked.reply());
    }
    if (!asked.reply().isDone()) {
      asked.caller().onAccepted().accept(tickAfterSteps(finishedTick));
    }
  }

  private void step(long ticks, boolean byHost, CompletableFuture<Boolean> reply) {
    // An operator's click must not make the host's own loop throw.
    if (byHost && resumedByOperator && goals.isEmpty()) {
      setRunning(false);
    }
    if (running) {
      reply.completeExceptionally(
          new IllegalStateException("cannot step while the simulation is running; pause it first"));
    } else {
      steps.add(new Steps(ticks, byHost, reply));
      status.setStepping(true);
    }
  }

  private long tickAfterSteps(long finishedTick) {
    long tick = finishedTick;
    for (Steps each : steps) {
      tick += Math.min(each.left, Long.MAX_VALUE - tick);
    }
    return tick;
  }

  private void setRunning(boolean wanted, boolean byHost, CompletableFuture<Boolean> reply) {
    if (!byHost && !wanted) {
      if (steps.stream().anyMatch(each -> each.byHost)) {
        reply.completeExceptionally(
            new IllegalStateException("the host is stepping the world, so only it can stop"));
        return;
      }
      endOperatorsSteps();
    }
    boolean byOperator = !byHost && wanted && (!running || resumedByOperator);
    setRunning(wanted);
    resumedByOperator = byOperator;
    pausedByOperator = !wanted && (pausedByOperator || !byHost);
    reply.complete(true);
  }

  private void setRunning(boolean wanted) {
    resumedByOperator = false;
    if (wanted && !running) {
      pacer.restart(System.nanoTime());
    }
    running = wanted;
    status.setRunning(wanted);
  }

  /**
   * Answers the callers whose work is done, and forgets those that have stopped waiting. A goal
   * whose reply is cancelled pauses the world if it is the last. One that is answered with false
   * never does.
   */
  void review(WorldState world) {
    endSteps();
    for (int i = goals.size() - 1; i >= 0; i--) {
      CompletableFuture<Boolean> reply = goals.get(i).reply();
      if (reply.isCompletedExceptionally() && goals.size() == 1) {
        endRun(i);
      } else if (reply.isDone()) {
        forget(i);
      }
    }
    while (goalsAsked < goals.size()) {
      ask(goalsAsked++, world);
    }
  }

  /**
   * Takes the next tick and returns 0 if one is due, and otherwise how many nanoseconds to wait.
   */
  long claimTick(long nowNanos) {
    long waitNanos = running ? 0 : NEVER;
    if (!steps.isEmpty()) {
      steps.element().left--;
      pacer.restart(nowNanos);
      waitNanos = 0;
    } else if (running) {
      waitNanos = pacer.claimTick(nowNanos);
    }
    goalsAsked = waitNanos == 0 ? 0 : goalsAsked;
    return waitNanos;
  }

  /** Whether {@link #claimTick} would take one. */
  boolean wantsTick(long nowNanos) {
    return !steps.isEmpty() || (running && pacer.nanosUntilTick(nowNanos) == 0);
  }

  long skippedTicks() {
    return pacer.skippedTicks();
  }

  private void endOperatorsSteps() {
    steps.stream().filter(each -> !each.byHost).forEach(each -> each.left = 0);
    endSteps();
  }

  private void endSteps() {
    while (!steps.isEmpty() && (steps.element().left == 0 || steps.element().reply.isDone())) {
      Steps ended = steps.remove();
      status.setStepping(!steps.isEmpty());
      ended.reply.complete(true);
    }
  }

  private void ask(int goal, WorldState world) {
    Goal run = goals.get(goal);
    try {
      if (run.condition != null && world.read(run.condition::test)) {
        endRun(goal);
        run.reply().complete(true);
      }
    } catch (Throwable thrown) {
      endRun(goal);
      run.reply().completeExceptionally(new CompletionException(thrown));
    }
  }

  private void endRun(int goal) {
    forget(goal);
    setRunning(false);
    // The host must find the world where its condition held.
    endOperatorsSteps();
  }

  private void forget(int goal) {
    goals.remove(goal);
    goalsAsked -= goal < goalsAsked ? 1 : 0;
  }
}
