package dev.orrery.samples.bench;

import dev.orrery.Model;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.Portals;
import java.util.List;

/** The portals sample, with 8 dimensions of 50,000 walkers, on two threads against one. */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class TwoCoresDuel extends Duel {
  static final int TICKS = 4;

  private Simulation onTwo;
  private Simulation onOne;

  @Override
  public void open() {
    Model model = new Portals(8, 400_000, 0.0001).model();
    onTwo = start(model, 2);
    onOne = start(model, 1);
  }

  @Override
  void ours() {
    onTwo.step(TICKS);
  }

  @Override
  void baseline() {
    onOne.step(TICKS);
  }

  @Override
  public void close() {
    long tick = Math.max(onTwo.tick(), onOne.tick());
    for (Simulation simulation : List.of(onTwo, onOne)) {
      simulation.step(tick - simulation.tick());
      simulation.close();
    }
    check(onTwo.snapshot().stateHash().equals(onOne.snapshot().stateHash()), "state hashes");
  }
}
