package dev.orrery.samples.bench.peers;

import dev.orrery.Parameters;
import dev.orrery.samples.WolfSheep;
import java.util.Arrays;

/** Wolves and sheep on plain arrays. The sheep are chained by cell once they have all walked. */
public final class PlainWolfSheep {
  private static final int[] STEP_X = {-1, 0, 1, -1, 1, -1, 0, 1};
  private static final int[] STEP_Y = {-1, -1, -1, 0, 0, 1, 1, 1};
  private static final double DEAD = -1;

  private final Dice dice;
  private final int side;
  private final int regrowth;
  private final int[] bare;
  private final int[] firstSheep;
  private final int[] sheepIn;
  private final Herd sheep;
  private final Herd wolves;

  private final class Herd {
    final double breeding;
    int[] x = new int[64];
    int[] y = new int[64];
    double[] energy = new double[64];

    /** The order of a step, and for sheep then the next in the same cell. */
    int[] links = new int[64];

    int size;

    Herd(int count, int mostEnergy, double breeding) {
      this.breeding = breeding;
      for (int i = 0; i < count; i++) {
        add(dice.below(side), dice.below(side), 1 + dice.below(mostEnergy));
      }
    }

    void add(int atX, int atY, double itsEnergy) {
      if (size == x.length) {
        x = Arrays.copyOf(x, 2 * size);
        y = Arrays.copyOf(y, 2 * size);
        energy = Arrays.copyOf(energy, 2 * size);
        links = Arrays.copyOf(links, 2 * size);
      }
      x[size] = atX;
      y[size] = atY;
      energy[size++] = itsEnergy;
    }

    void shuffle() {
      Arrays.setAll(links, i -> i);
      dice.shuffle(links, size);
    }

    /** Gives the cell that it comes to. */
    int walk(int animal) {
      while (true) {
        int way = dice.below(STEP_X.length);
        int toX = x[animal] + STEP_X[way];
        int toY = y[animal] + STEP_Y[way];
        if (toX >= 0 && toX < side && toY >= 0 && toY < side) {
          x[animal] = toX;
          y[animal] = toY;
          energy[animal]--;
          return toY * side + toX;
        }
      }
    }

    void dieOrBreed(int animal, double leastEnergy) {
      if (energy[animal] < leastEnergy) {
        energy[animal] = DEAD;
      } else if (dice.fraction() < breeding) {
        energy[animal] /= 2;
        add(x[animal], y[animal], energy[animal]);
      }
    }

    void buryTheDead() {
      int kept = 0;
      for (int i = 0; i < size; i++) {
        x[kept] = x[i];
        y[kept] = y[i];
        energy[kept] = energy[i];
        kept += (int) (~Double.doubleToRawLongBits(energy[i]) >>> (Long.SIZE - 1));
      }
      size = kept;
    }
  }

  private PlainWolfSheep(long seed, Parameters size) {
    dice = new Dice(seed);
    side = size.get(WolfSheep.SIDE);
    regrowth = size.get(WolfSheep.REGROWTH);
    bare = new int[side * side];
    firstSheep = new int[bare.length];
    sheepIn = new int[bare.length];
    Arrays.setAll(bare, cell -> dice.below(2) * (1 + dice.below(regrowth)));
    sheep = new Herd(size.get(WolfSheep.FLOCK), 10, size.get(WolfSheep.LAMBING));
    wolves = new Herd(size.get(WolfSheep.PACK), 26, size.get(WolfSheep.WHELPING));
  }

  /** Runs it, and gives its figures. */
  public static double[] run(long seed, Parameters size, int steps) {
    PlainWolfSheep model = new PlainWolfSheep(seed, size);
    for (int step = 0; step < steps; step++) {
      model.graze();
      model.chainSheep();
      model.hunt();
      model.grow();
    }
    double grown = (double) Arrays.stream(model.bare).filter(countdown -> countdown == 0).count();
    return new double[] {model.sheep.size, model.wolves.size, grown};
  }

  private void graze() {
    sheep.shuffle();
    for (int turn = 0, turns = sheep.size; turn < turns; turn++) {
      int one = sheep.links[turn];
      int cell = sheep.walk(one);
      if (bare[cell] == 0) {
        sheep.energy[one] += 5;
        bare[cell] = regrowth;
      }
      sheep.dieOrBreed(one, 1);
    }
    sheep.buryTheDead();
  }

  private void chainSheep() {
    Arrays.fill(sheepIn, 0);
    for (int one = 0; one < sheep.size; one++) {
      int cell = sheep.y[one] * side + sheep.x[one];
      sheep.links[one] = firstSheep[cell];
      firstSheep[cell] = one;
      sheepIn[cell]++;
    }
  }

  private void hunt() {
    wolves.shuffle();
    for (int turn = 0, turns = wolves.size; turn < turns; turn++) {
      int wolf = wolves.links[turn];
      int cell = wolves.walk(wolf);
      if (sheepIn[cell] > 0) {
        eatOneIn(cell);
        wolves.energy[wolf] += 13;
      }
      wolves.dieOrBreed(wolf, 0);
    }
    wolves.buryTheDead();
    sheep.buryTheDead();
  }

  /** The first of the chain dies, once it has given its energy to the one that was drawn. */
  private void eatOneIn(int cell) {
    int first = firstSheep[cell];
    int drawn = first;
    for (int left = dice.below(sheepIn[cell]--); left > 0; left--) {
      drawn = sheep.links[drawn];
    }
    sheep.energy[drawn] = sheep.energy[first];
    sheep.energy[first] = DEAD;
    firstSheep[cell] = sheep.links[first];
  }

  private void grow() {
    for (int cell = 0; cell < bare.length; cell++) {
      bare[cell] = Math.max(bare[cell] - 1, 0);
    }
  }
}
