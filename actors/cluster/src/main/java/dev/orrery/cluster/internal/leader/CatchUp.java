package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.pekko.actor.ActorRef;

/**
 * Brings a new clock to where the hosts believe the world to be, and hands it what they have asked
 * of the last one. Input goes in at the tick that its host knew of, so a host that steps the world
 * gets the result of an unbroken run.
 */
record CatchUp(
    SimulationHandle window,
    Gateway gateway,
    RecoveredRun past,
    Consumer<CompletableFuture<?>> await) {
  /** A request, and whose it is. */
  record Asked(ActorRef host, ToClock.Request request) {}

  void run(List<Asked> unanswered) {

    for (Asked input :
        only(unanswered, Want.Input.class)
            .sorted(Comparator.comparingLong(asked -> asked.request.tick()))
            .toList()) {
      stepTo(input.request.tick());
      take(input);
    }
    stepTo(past.status == null ? 0 : past.status.tick());
    resumeRuns(only(unanswered, Want.Run.class).toList());
    finishSteps(only(unanswered, Want.StepsUpTo.class));
    unanswered.stream()
        .filter(
            asked ->
                asked.request.want() instanceof Want.Steps
                    || asked.request.want() instanceof Want.Running
                    || asked.request.want() instanceof Want.Plain)
        .forEach(this::take);
  }

  private void finishSteps(Stream<Asked> begun) {
    ToLongFunction<Asked> endOf = asked -> ((Want.StepsUpTo) asked.request.want()).tick();
    long planned = window.progress().figures().tick();
    for (Asked asked : begun.sorted(Comparator.comparingLong(endOf)).toList()) {
      long left = Math.max(0, endOf.applyAsLong(asked) - planned);
      gateway.step(asked.host, asked.request.number(), left);
      planned += left;
    }
  }

  /** No tick may come before every condition has been asked. */
  private void resumeRuns(List<Asked> runs) {
    boolean runsOn = past.status != null && past.status.isRunning();
    List<CompletableFuture<Boolean>> goals = new ArrayList<>();
    for (Asked asked : runs) {
      Want.Run run = (Want.Run) asked.request.want();
      runsOn |= run.resumes();
      goals.add(gateway.run(asked.host, asked.request.number(), run.hasCondition(), false));
    }
    if (runsOn) {
      await.accept(window.atBoundary(world -> true));
    }
    if (runsOn && goals.stream().noneMatch(CompletableFuture::isDone)) {
      CompletableFuture<Boolean> resumed = new CompletableFuture<>();
      window.request(new TickClock.SetRunning(true, true, resumed));
      await.accept(resumed);
    }
  }

  private void stepTo(long tick) {
    long ticks = tick - window.progress().figures().tick();
    if (ticks > 0) {
      CompletableFuture<Boolean> done = new CompletableFuture<>();
      window.request(new TickClock.Step(ticks, true, done));
      await.accept(done);
    }
  }

  private void take(Asked asked) {
    gateway.take(asked.host, asked.request);
  }

  private static Stream<Asked> only(List<Asked> all, Class<? extends Want> sort) {
    return all.stream().filter(asked -> sort.isInstance(asked.request.want()));
  }
}
