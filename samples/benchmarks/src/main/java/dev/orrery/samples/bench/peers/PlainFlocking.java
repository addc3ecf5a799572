package dev.orrery.samples.bench.peers;

import dev.orrery.Parameters;
import dev.orrery.samples.Flocking;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Flocking on plain arrays, with the birds listed by cells at least as wide as they can see. */
public final class PlainFlocking {
  private final double side;
  private final double vision;
  private final int across;
  private final double[] x;
  private final double[] y;
  private final double[] vx;
  private final double[] vy;
  private final int[][] birdsIn;
  private final int[] countIn;

  private PlainFlocking(Parameters size) {
    side = size.get(Flocking.SIDE);
    vision = size.get(Flocking.VISION);
    across = (int) (side / vision);
    int count = size.get(Flocking.BIRDS);
    x = new double[count];
    y = new double[count];
    vx = new double[count];
    vy = new double[count];
    birdsIn = new int[across * across][4];
    countIn = new int[across * across];
  }

  /** Runs it, and gives its figures. */
  public static double[] run(long seed, Parameters size, int steps) {
    PlainFlocking model = new PlainFlocking(size);
    Dice dice = new Dice(seed);
    int[] order = IntStream.range(0, model.x.length).toArray();
    for (int bird : order) {
      model.x[bird] = dice.fraction() * model.side;
      model.y[bird] = dice.fraction() * model.side;
      model.head(bird, 2 * dice.fraction() - 1, 2 * dice.fraction() - 1);
      model.enter(bird, model.cellOf(bird));
    }
    for (int step = 0; step < steps; step++) {
      dice.shuffle(order, order.length);
      for (int bird : order) {
        model.steer(bird);
        model.move(bird);
      }
    }
    double sumX = Arrays.stream(model.vx).sum();
    double sumY = Arrays.stream(model.vy).sum();
    return new double[] {Math.sqrt(sumX * sumX + sumY * sumY) / order.length};
  }

  private void steer(int bird) {
    double steerX = 0;
    double steerY = 0;
    int count = 0;
    int column = along(x[bird]);
    int line = along(y[bird]);
    for (int j = line - 1; j <= line + 1; j++) {
      double fromY = y[bird] - side * laps(j);
      for (int i = column - 1; i <= column + 1; i++) {
        double fromX = x[bird] - side * laps(i);
        int cell = (j - across * laps(j)) * across + i - across * laps(i);
        int[] others = birdsIn[cell];
        for (int k = countIn[cell] - 1; k >= 0; k--) {
          int other = others[k];
          double dx = x[other] - fromX;
          double dy = y[other] - fromY;
          double square = dx * dx + dy * dy;
          if (square <= vision * vision && other != bird) {
            double pull = square < 1 ? 0.03 - 0.015 : 0.03;
            steerX += pull * dx + 0.05 * vx[other];
            steerY += pull * dy + 0.05 * vy[other];
            count++;
          }
        }
      }
    }
    count = Math.max(count, 1);
    head(bird, vx[bird] + steerX / count, vy[bird] + steerY / count);
  }

  private void move(int bird) {
    int from = cellOf(bird);
    x[bird] = wrap(x[bird] + vx[bird]);
    y[bird] = wrap(y[bird] + vy[bird]);
    int to = cellOf(bird);
    if (to != from) {
      int at = 0;
      while (birdsIn[from][at] != bird) {
        at++;
      }
      birdsIn[from][at] = birdsIn[from][--countIn[from]];
      enter(bird, to);
    }
  }

  private void enter(int bird, int cell) {
    if (countIn[cell] == birdsIn[cell].length) {
      birdsIn[cell] = Arrays.copyOf(birdsIn[cell], 2 * countIn[cell]);
    }
    birdsIn[cell][countIn[cell]++] = bird;
  }

  private void head(int bird, double toX, double toY) {
    double length = Math.sqrt(toX * toX + toY * toY);
    vx[bird] = toX / length;
    vy[bird] = toY / length;
  }

  private int cellOf(int bird) {
    return along(y[bird]) * across + along(x[bird]);
  }

  private int along(double at) {
    return Math.min((int) (at * (across / side)), across - 1);
  }

  /** How often a line of cells lies across the seam, and which way. */
  private int laps(int line) {
    return line < 0 ? -1 : line < across ? 0 : 1;
  }

  private double wrap(double at) {
    return at < 0 ? at + side : at < side ? at : at - side;
  }
}
