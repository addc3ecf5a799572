package dev.orrery.samples.bench.peers;

import dev.orrery.Parameters;
import dev.orrery.samples.Schelling;
import java.util.Arrays;

/** Schelling's model on plain arrays. The grid has an empty rim, so no count tests an edge. */
public final class PlainSchelling {
  private final int radius;
  private final int needed;
  private final int width;

  /** A cell has the bit of its agent's group. */
  private final byte[] town;

  private PlainSchelling(Parameters size) {
    radius = size.get(Schelling.RADIUS);
    needed = size.get(Schelling.NEEDED);
    width = size.get(Schelling.SIDE) + 2 * radius;
    town = new byte[width * width];
  }

  /** Runs it, and gives its figures. */
  public static double[] run(long seed, Parameters size, int steps) {
    PlainSchelling model = new PlainSchelling(size);
    Dice dice = new Dice(seed);
    int side = size.get(Schelling.SIDE);
    int count = size.get(Schelling.AGENTS);
    // Those of the agents, and then the empty ones.
    int[] cells = new int[side * side];
    Arrays.setAll(cells, i -> (i / side + model.radius) * model.width + i % side + model.radius);
    dice.shuffle(cells, cells.length);
    for (int i = 0; i < count; i++) {
      model.town[cells[i]] = (byte) (1 + i % 2);
    }
    for (int step = 0; step < steps; step++) {
      model.step(cells, count, dice);
    }
    int happy = 0;
    for (int i = 0; i < count; i++) {
      happy += model.isHappy(cells[i]) ? 1 : 0;
    }
    return new double[] {(double) happy / count};
  }

  private void step(int[] cells, int count, Dice dice) {
    dice.shuffle(cells, count);
    for (int i = 0; i < count; i++) {
      int from = cells[i];
      if (!isHappy(from)) {
        int drawn = count + dice.below(cells.length - count);
        cells[i] = cells[drawn];
        cells[drawn] = from;
        town[cells[i]] = town[from];
        town[from] = 0;
      }
    }
  }

  private boolean isHappy(int cell) {
    int group = town[cell];
    int bits = 0;
    for (int line = cell - radius * width; line <= cell + radius * width; line += width) {
      for (int near = line - radius; near <= line + radius; near++) {
        bits += town[near] & group;
      }
    }
    return bits > needed * group;
  }
}
