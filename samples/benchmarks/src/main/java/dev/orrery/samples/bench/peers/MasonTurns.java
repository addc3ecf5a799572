package dev.orrery.samples.bench.peers;

import java.util.Arrays;
import sim.engine.RandomSequence;
import sim.engine.SimState;
import sim.engine.Steppable;

/** How agents get their turns on MASON. Either way the order is fresh and uniform in each step. */
public enum MasonTurns {
  /** Each agent is an event of the schedule, as MASON's demos have it. */
  SCHEDULED,

  /** One event shuffles a list of them, which spares the schedule's heap. */
  LISTED;

  void repeat(SimState model, Steppable[] agents) {
    if (this == LISTED) {
      model.schedule.scheduleRepeating(new RandomSequence(agents));
    } else {
      Arrays.stream(agents).forEach(model.schedule::scheduleRepeating);
    }
  }

  /** Drives a model, with none of the printing of MASON's own loop. */
  static void run(SimState model, int steps) {
    model.start();
    for (int step = 0; step < steps; step++) {
      model.schedule.step(model);
    }
    model.finish();
  }
}
