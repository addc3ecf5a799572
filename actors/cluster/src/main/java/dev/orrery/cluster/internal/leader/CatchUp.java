package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.internal.world.HostRequest;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Brings a new leader's clock to where the hosts believe the world to be, and hands it what they
 * have asked of the last one. Input goes in at the tick that its host knew of, so a host that steps
 * the world gets the result of an unbroken run.
 *
 * @param termEnded ends each wait
 */
record CatchUp(
    SimulationHandle handle,
    Gateway gateway,
    RecoveredRun past,
    RunHistory history,
    CompletableFuture<?> termEnded) {
  void run(List<Gateway.Asked> unanswered) {
    for (Gateway.Asked input :
        only(unanswered, CatchUp::isInput)
            .sorted(Comparator.comparingLong(asked -> asked.request().tick()))
            .toList()) {
      stepTo(input.request().tick());
      gateway.take(input);
    }
    stepTo(past.status == null ? 0 : past.status.tick());
    resumeRuns(
        only(unanswered, call -> call instanceof RemoteCall.Run run && !run.resumes()).toList());
    // A host forgets that its run is new once that is accepted, so the status must then say so.
    history.caughtUp();
    finishSteps(only(unanswered, RemoteCall.StepsUpTo.class::isInstance));
    only(
            unanswered,
            call ->
                call instanceof RemoteCall.Plain
                    || (call instanceof RemoteCall.Run run && run.resumes())
                    || (call instanceof RemoteCall.Forward && !isInput(call)))
        .forEach(gateway::take);
  }

  private void finishSteps(Stream<Gateway.Asked> begun) {
    ToLongFunction<Gateway.Asked> endOf =
        asked -> ((RemoteCall.StepsUpTo) asked.request().call()).tick();
    long planned = handle.progress().figures().tick();
    for (Gateway.Asked asked : begun.sorted(Comparator.comparingLong(endOf)).toList()) {
      long left = Math.max(0, endOf.applyAsLong(asked) - planned);
      gateway.step(asked, left);
      planned += left;
    }
  }

  /** No tick may come before every condition has been asked. */
  private void resumeRuns(List<Gateway.Asked> runs) {
    boolean runsOn = past.status != null && past.status.isRunning();
    List<CompletableFuture<Boolean>> goals = new ArrayList<>();
    for (Gateway.Asked asked : runs) {
      goals.add(gateway.run(asked, false));
    }
    if (runsOn) {
      await(new HostRequest.Inspect<>(world -> true));
    }
    if (runsOn && goals.stream().noneMatch(CompletableFuture::isDone)) {
      await(new HostRequest.SetRunning(true));
    }
  }

  private void stepTo(long tick) {
    long ticks = tick - handle.progress().figures().tick();
    if (ticks > 0) {
      await(new HostRequest.Step(ticks));
    }
  }

  /** Waits for the clock to serve a request, or for the world or the term to stop. */
  private void await(HostRequest<Boolean> request) {
    CompletableFuture<Boolean> reply = handle.ask(request, TickClock.Caller.HOST);
    handle.progress().track(reply);
    Waiting.forAny(reply, termEnded);
  }

  private static boolean isInput(RemoteCall call) {
    return call.forwards(HostRequest.Input.class);
  }

  private static Stream<Gateway.Asked> only(List<Gateway.Asked> all, Predicate<RemoteCall> wanted) {
    return all.stream().filter(asked -> wanted.test(asked.request().call()));
  }
}
