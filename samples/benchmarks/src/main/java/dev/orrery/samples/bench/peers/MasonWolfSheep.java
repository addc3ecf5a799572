package dev.orrery.samples.bench.peers;

import dev.orrery.Parameters;
import dev.orrery.samples.WolfSheep;
import java.util.Arrays;
import sim.engine.SimState;
import sim.engine.Steppable;
import sim.field.grid.DenseGrid2D;
import sim.field.grid.Grid2D;
import sim.field.grid.IntGrid2D;
import sim.util.Bag;
import sim.util.IntBag;

/**
 * Wolves and sheep on MASON. An animal schedules its own next step, so the dead drop out. Only the
 * sheep are in a field, since nothing looks for wolves.
 */
@SuppressWarnings("serial") // It is never checkpointed.
public final class MasonWolfSheep extends SimState {
  private static final int SHEEP_FIRST = 0;
  private static final int WOLVES_NEXT = 1;
  private static final int GRASS_LAST = 2;

  private final MasonTurns turns;
  private final Parameters size;
  private final int regrowth;
  private final double lambing;
  private final double whelping;
  private final IntGrid2D bare;
  private final DenseGrid2D flock;
  private final IntBag xs = new IntBag();
  private final IntBag ys = new IntBag();
  private final Bag[] waiting = {new Bag(), new Bag()};
  private Bag acting = new Bag();
  private int sheep;
  private int wolves;

  private abstract class Animal implements Steppable {
    int x;
    int y;
    double energy;

    Animal(int x, int y, double energy) {
      this.x = x;
      this.y = y;
      this.energy = energy;
    }

    final void walk() {
      bare.getMooreLocations(x, y, 1, Grid2D.BOUNDED, false, xs, ys);
      int drawn = random.nextInt(xs.numObjs);
      x = xs.objs[drawn];
      y = ys.objs[drawn];
      energy--;
    }
  }

  private final class Sheep extends Animal {
    private boolean eaten;

    Sheep(int x, int y, double energy) {
      super(x, y, energy);
      sheep++;
      flock.addObjectToLocation(this, x, y);
      enlist(this, SHEEP_FIRST);
    }

    @Override
    public void step(SimState state) {
      if (eaten) {
        return;
      }
      flock.removeObjectAtLocation(this, x, y);
      walk();
      if (bare.field[x][y] == 0) {
        energy += 5;
        bare.field[x][y] = regrowth;
      }
      if (energy < 1) {
        sheep--;
        return;
      }
      flock.addObjectToLocation(this, x, y);
      enlist(this, SHEEP_FIRST);
      if (random.nextBoolean(lambing)) {
        energy /= 2;
        new Sheep(x, y, energy);
      }
    }
  }

  private final class Wolf extends Animal {
    Wolf(int x, int y, double energy) {
      super(x, y, energy);
      wolves++;
      enlist(this, WOLVES_NEXT);
    }

    @Override
    public void step(SimState state) {
      walk();
      Bag prey = flock.field[x][y];
      if (prey != null && prey.numObjs > 0) {
        ((Sheep) prey.remove(random.nextInt(prey.numObjs))).eaten = true;
        sheep--;
        energy += 13;
      }
      if (energy < 0) {
        wolves--;
        return;
      }
      enlist(this, WOLVES_NEXT);
      if (random.nextBoolean(whelping)) {
        energy /= 2;
        new Wolf(x, y, energy);
      }
    }
  }

  private MasonWolfSheep(MasonTurns turns, long seed, Parameters size) {
    super(seed);
    this.turns = turns;
    this.size = size;
    regrowth = size.get(WolfSheep.REGROWTH);
    lambing = size.get(WolfSheep.LAMBING);
    whelping = size.get(WolfSheep.WHELPING);
    int side = size.get(WolfSheep.SIDE);
    bare = new IntGrid2D(side, side);
    flock = new DenseGrid2D(side, side);
    flock.removeEmptyBags = false;
  }

  /** Runs it, and gives its figures. */
  public static double[] run(MasonTurns turns, long seed, Parameters size, int steps) {
    MasonWolfSheep model = new MasonWolfSheep(turns, seed, size);
    MasonTurns.run(model, steps);
    int grown = 0;
    for (int[] column : model.bare.field) {
      for (int countdown : column) {
        grown += countdown == 0 ? 1 : 0;
      }
    }
    return new double[] {model.sheep, model.wolves, grown};
  }

  @Override
  public void start() {
    super.start();
    int side = bare.getWidth();
    for (int left = size.get(WolfSheep.FLOCK); left > 0; left--) {
      new Sheep(random.nextInt(side), random.nextInt(side), 1 + random.nextInt(10));
    }
    for (int left = size.get(WolfSheep.PACK); left > 0; left--) {
      new Wolf(random.nextInt(side), random.nextInt(side), 1 + random.nextInt(26));
    }
    for (int[] column : bare.field) {
      Arrays.setAll(column, y -> random.nextBoolean() ? 0 : 1 + random.nextInt(regrowth));
    }
    schedule.scheduleRepeating(0, GRASS_LAST, state -> bare.add(-1).lowerBound(0));
    if (turns == MasonTurns.LISTED) {
      schedule.scheduleRepeating(0, SHEEP_FIRST, state -> stepAll(SHEEP_FIRST));
      schedule.scheduleRepeating(0, WOLVES_NEXT, state -> stepAll(WOLVES_NEXT));
    }
  }

  /** Gives an animal a turn in the next step. */
  private void enlist(Animal animal, int ordering) {
    if (turns == MasonTurns.LISTED) {
      waiting[ordering].add(animal);
    } else {
      schedule.scheduleOnce(animal, ordering);
    }
  }

  private void stepAll(int ordering) {
    Bag due = waiting[ordering];
    acting.numObjs = 0;
    waiting[ordering] = acting;
    acting = due;
    due.shuffle(random);
    for (int i = 0; i < due.numObjs; i++) {
      ((Animal) due.objs[i]).step(this);
    }
  }
}
