package dev.orrery.samples.bench.peers;

import dev.orrery.Parameters;
import dev.orrery.samples.Flocking;
import sim.engine.SimState;
import sim.engine.Steppable;
import sim.field.continuous.Continuous2D;
import sim.util.Bag;
import sim.util.Double2D;

/**
 * Flocking on MASON. It takes the field's quick, inexact search, and tests the distances that it
 * needs in any case.
 */
@SuppressWarnings("serial") // It is never checkpointed.
public final class MasonFlocking extends SimState {
  private final MasonTurns turns;
  private final double vision;
  private final Continuous2D sky;
  private final Bird[] birds;
  private final Bag near = new Bag();

  private final class Bird implements Steppable {
    private Double2D at;
    private double vx;
    private double vy;

    Bird() {
      at = new Double2D(random.nextDouble() * sky.width, random.nextDouble() * sky.height);
      head(2 * random.nextDouble() - 1, 2 * random.nextDouble() - 1);
    }

    @Override
    public void step(SimState state) {
      sky.getNeighborsWithinDistance(at, vision, true, false, near);
      double steerX = 0;
      double steerY = 0;
      int count = 0;
      for (int i = 0; i < near.numObjs; i++) {
        Bird other = (Bird) near.objs[i];
        double dx = sky.tdx(other.at.x, at.x);
        double dy = sky.tdy(other.at.y, at.y);
        double square = dx * dx + dy * dy;
        if (other != this && square <= vision * vision) {
          double pull = square < 1 ? 0.03 - 0.015 : 0.03;
          steerX += pull * dx + 0.05 * other.vx;
          steerY += pull * dy + 0.05 * other.vy;
          count++;
        }
      }
      count = Math.max(count, 1);
      head(vx + steerX / count, vy + steerY / count);
      at = new Double2D(sky.stx(at.x + vx), sky.sty(at.y + vy));
      sky.setObjectLocation(this, at);
    }

    private void head(double x, double y) {
      double length = Math.sqrt(x * x + y * y);
      vx = x / length;
      vy = y / length;
    }
  }

  private MasonFlocking(MasonTurns turns, long seed, Parameters size) {
    super(seed);
    this.turns = turns;
    vision = size.get(Flocking.VISION);
    double side = size.get(Flocking.SIDE);
    // Cells a little wider than the vision were fastest. They must divide the side, or a search can
    // miss birds across the seam.
    sky = new Continuous2D(side / Math.floor(side / (1.25 * vision)), side, side);
    birds = new Bird[size.get(Flocking.BIRDS)];
  }

  /** Runs it, and gives its figures. */
  public static double[] run(MasonTurns turns, long seed, Parameters size, int steps) {
    MasonFlocking model = new MasonFlocking(turns, seed, size);
    MasonTurns.run(model, steps);
    double x = 0;
    double y = 0;
    for (Bird bird : model.birds) {
      x += bird.vx;
      y += bird.vy;
    }
    return new double[] {Math.sqrt(x * x + y * y) / model.birds.length};
  }

  @Override
  public void start() {
    super.start();
    for (int i = 0; i < birds.length; i++) {
      birds[i] = new Bird();
      sky.setObjectLocation(birds[i], birds[i].at);
    }
    turns.repeat(this, birds);
  }
}
