package dev.orrery.samples.bench;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Model;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.Portals;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** Eight busy dimensions on two threads, against the same on one. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and calls open.
public class TwoCoresDuel extends Duel {
  static final int TICKS = 2;

  private static final int DIMENSIONS = 8;
  private static final int SPRINGS = 10_000;
  private static final int SUBSTEPS = 100;

  /** Whether to run the portals sample, which also leans on the memory that the cores share. */
  @Param("false")
  public boolean portals;

  private Simulation onTwo;
  private Simulation onOne;

  @Override
  public void open() {
    Model model = portals ? new Portals(DIMENSIONS, 400_000, 0.0001).model() : springs();
    onTwo = start(model, 2);
    onOne = start(model, 1);
  }

  private static Model springs() {
    return Movers.with(
            Model.builder().kinds(Movers.MOVER),
            "springs",
            DIMENSIONS,
            SPRINGS,
            TwoCoresDuel::swing)
        .build();
  }

  /** Integrates a mass on a spring for each entity. */
  private static void swing(Dimension dim) {
    for (Entity mass : dim.all(Movers.MOVER)) {
      double x = mass.get(Movers.X);
      double speed = mass.get(Movers.VX);
      for (int step = 0; step < SUBSTEPS; step++) {
        speed -= 0.01 * x;
        x += 0.01 * speed;
      }
      mass.set(Movers.X, x);
      mass.set(Movers.VX, speed);
    }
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
