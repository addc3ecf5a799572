package dev.orrery.samples.bench;

import dev.orrery.Entity;
import dev.orrery.runtime.Simulation;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Param;

/** Position += velocity for a million entities, against four plain arrays. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and calls open.
public class MoveDuel extends Duel {
  private static final int COUNT = 1_000_000;
  static final int TICKS = 10;

  /** Whether to loop over handles, and not slices. */
  @Param("false")
  public boolean handles;

  /** Whether each tick follows a snapshot, and so copies every page that it writes. */
  @Param("false")
  public boolean afterSnapshot;

  private final double[] x = new double[COUNT];
  private final double[] y = new double[COUNT];
  private final double[] vx = new double[COUNT];
  private final double[] vy = new double[COUNT];
  private long baselineTicks;
  private Simulation simulation;

  @Override
  public void open() {
    simulation =
        start(Movers.model(COUNT, handles ? Movers::moveByHandles : Movers::moveBySlices), 1);
    Arrays.setAll(vx, Movers::speedOf);
    Arrays.setAll(vy, i -> -Movers.speedOf(i));
  }

  @Override
  void ours() {
    step(simulation, TICKS, afterSnapshot);
  }

  @Override
  void baseline() {
    for (int tick = 0; tick < TICKS; tick++) {
      move(x, y, vx, vy);
      baselineTicks++;
    }
  }

  private static void move(double[] x, double[] y, double[] vx, double[] vy) {
    for (int i = 0; i < x.length; i++) {
      x[i] += vx[i];
      y[i] += vy[i];
    }
  }

  @Override
  public void close() {
    simulation.close();
    int i = 0;
    for (Entity mover : simulation.snapshot().dimension("space").all(Movers.MOVER)) {
      double ourDistance = Movers.speedOf(i) * simulation.tick();
      double theirDistance = Movers.speedOf(i) * baselineTicks;
      check(mover.get(Movers.X) == ourDistance && mover.get(Movers.Y) == -ourDistance, "entities");
      check(x[i] == theirDistance && y[i] == -theirDistance, "arrays");
      i++;
    }
    check(i == COUNT, "count");
  }
}
