package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.world.WorldState;
import java.util.concurrent.CompletionException;

/** Serves the clock's requests at a boundary. Those for ticks go on its agenda. */
record RequestDesk(WorldState world, RunControl runControl, ClockStatus progress) {
  void serve(TickClock.Request request) {
    if (request instanceof TickClock.Step step) {
      runControl.step(step);
    } else if (request instanceof TickClock.RunUntil run) {
      runControl.runUntil(run);
    } else if (request instanceof TickClock.Await await) {
      runControl.await(await.run(), await.resumes());
      await.onTaken().run();
    } else if (request instanceof TickClock.Plan plan) {
      runControl.step(plan.step());
      if (!plan.step().reply().isDone()) {
        plan.onPlanned().accept(runControl.tickAfterSteps(world.finishedTick()));
      }
    } else if (request instanceof TickClock.SetRunning set) {
      runControl.setRunning(set);
    } else if (request instanceof TickClock.Read<?> read) {
      read(read);
    } else if (request instanceof TickClock.Execute<?> execute) {
      execute(execute);
    }
  }

  private <T> void read(TickClock.Read<T> read) {
    try {
      read.reply().complete(read.reader().apply(world));
    } catch (Throwable thrown) {
      read.reply().completeExceptionally(new CompletionException(thrown));
    }
  }

  private <T> void execute(TickClock.Execute<T> execute) {
    // A caller that was interrupted has withdrawn it.
    if (!execute.reply().isDone()) {
      T outcome = execute.command().apply(world);
      release();
      execute.reply().complete(outcome);
    }
  }

  /** Lets out events and outcomes, once the figures that they speak of are public. */
  void release() {
    progress.publishTraffic(world.traffic());
    world.release();
  }
}
