package dev.orrery.samples.bench;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.LocalSimulation;
import java.util.Arrays;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Param;

/** Position += velocity for a million entities, against four plain arrays on the same thread. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and calls open.
public class MoveDuel extends Duel {
  private static final int COUNT = 1_000_000;
  static final int TICKS = 10;

  /** Whether to go slice by slice. */
  @Param("false")
  public boolean slices;

  /** Whether to reach fields through handles, and not arrays. */
  @Param("false")
  public boolean handles;

  /** Whether each tick follows a snapshot, and so copies every page that it writes. */
  @Param("false")
  public boolean afterSnapshot;

  /** Whether the world has had snapshots, though none comes while it is timed. */
  @Param("false")
  public boolean betweenSnapshots;

  private final double[] x = new double[COUNT];
  private final double[] y = new double[COUNT];
  private final double[] vx = new double[COUNT];
  private final double[] vy = new double[COUNT];
  private long baselineTicks;
  private LocalSimulation simulation;

  @Override
  public void open() {
    Consumer<Dimension> bySlice = handles ? Movers::moveByHandlesInSlices : Movers::moveBySlices;
    Consumer<Dimension> tick = slices ? bySlice : Movers::moveByHandles;
    Movers.warmUp(tick);
    simulation = LocalSimulation.start(Movers.model(COUNT, tick));
    if (betweenSnapshots) {
      step(simulation, 100, true);
    }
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

  static void move(double[] x, double[] y, double[] vx, double[] vy) {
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
