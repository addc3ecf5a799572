package dev.orrery.samples.bench;

import dev.orrery.Model;
import dev.orrery.runtime.Simulation;
import java.util.Arrays;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;

/** A tick of 64 dimensions of 100 movers, against a thread for each, on arrays, with a phaser. */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class PhaserDuel extends Duel {
  static final int TICKS = 50;
  private static final int DIMENSIONS = 64;
  private static final int MOVERS = 100;

  private final Phaser tickEnds = new Phaser(DIMENSIONS);

  /** The caller joins the threads only around each run of ticks, as it does with Orrery. */
  private final Phaser runs = new Phaser(DIMENSIONS + 1);

  private final double[][] xs = new double[DIMENSIONS][];
  private final double[][] ys = new double[DIMENSIONS][];
  private Simulation simulation;
  private long baselineTicks;

  @Override
  public void open() {
    Model.Builder model = Model.builder().kinds(Movers.MOVER);
    Movers.with(model, "light", DIMENSIONS, MOVERS, Movers::moveByHandles);
    simulation = start(model.build(), Runtime.getRuntime().availableProcessors());
    IntStream.range(0, DIMENSIONS)
        .forEach(number -> new Thread(() -> tickUntilClosed(number)).start());
  }

  private void tickUntilClosed(int number) {
    double[] x = new double[MOVERS];
    double[] y = new double[MOVERS];
    double[] vx = IntStream.range(0, MOVERS).mapToDouble(Movers::speedOf).toArray();
    double[] vy = Arrays.stream(vx).map(speed -> -speed).toArray();
    xs[number] = x;
    ys[number] = y;
    while (runs.arriveAndAwaitAdvance() >= 0) {
      for (int tick = 0; tick < TICKS; tick++) {
        MoveDuel.move(x, y, vx, vy);
        tickEnds.arriveAndAwaitAdvance();
      }
      runs.arriveAndAwaitAdvance();
    }
  }

  @Override
  void ours() {
    simulation.step(TICKS);
  }

  @Override
  void baseline() {
    runs.arriveAndAwaitAdvance();
    runs.arriveAndAwaitAdvance();
    baselineTicks += TICKS;
  }

  @Override
  public void close() {
    simulation.close();
    double theirs = sum(xs) - sum(ys);
    runs.forceTermination();
    double ours = Movers.distanceIn(simulation.snapshot());
    check(ours > 0 && ours / simulation.tick() == theirs / baselineTicks, "distances");
  }

  private static double sum(double[][] values) {
    return Arrays.stream(values).flatMapToDouble(Arrays::stream).sum();
  }
}
