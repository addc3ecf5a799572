package dev.orrery.samples.bench.peers;

import dev.orrery.Parameters;
import dev.orrery.samples.Schelling;
import sim.engine.SimState;
import sim.engine.Steppable;
import sim.field.grid.Grid2D;
import sim.field.grid.IntGrid2D;
import sim.util.IntBag;

/** Schelling's model on MASON, with the field and the query that MASON's own demo of it uses. */
@SuppressWarnings("serial") // It is never checkpointed.
public final class MasonSchelling extends SimState {
  private static final int EMPTY = 0;

  private final MasonTurns turns;
  private final int radius;
  private final int needed;
  private final IntGrid2D town;
  private final Agent[] agents;
  private final IntBag empty = new IntBag();
  private final IntBag xs = new IntBag();
  private final IntBag ys = new IntBag();

  private final class Agent implements Steppable {
    private final int group;
    private int x;
    private int y;

    Agent(int group, int cell) {
      this.group = group;
      settle(cell);
    }

    @Override
    public void step(SimState state) {
      if (!isHappy()) {
        int drawn = random.nextInt(empty.numObjs);
        int cell = empty.objs[drawn];
        empty.objs[drawn] = y * town.getWidth() + x;
        town.field[x][y] = EMPTY;
        settle(cell);
      }
    }

    private void settle(int cell) {
      x = cell % town.getWidth();
      y = cell / town.getWidth();
      town.field[x][y] = group;
    }

    boolean isHappy() {
      town.getMooreLocations(x, y, radius, Grid2D.BOUNDED, true, xs, ys);
      int others = -1;
      for (int i = 0; i < xs.numObjs; i++) {
        others += town.field[xs.objs[i]][ys.objs[i]] == group ? 1 : 0;
      }
      return others >= needed;
    }
  }

  private MasonSchelling(MasonTurns turns, long seed, Parameters size) {
    super(seed);
    this.turns = turns;
    radius = size.get(Schelling.RADIUS);
    needed = size.get(Schelling.NEEDED);
    town = new IntGrid2D(size.get(Schelling.SIDE), size.get(Schelling.SIDE), EMPTY);
    agents = new Agent[size.get(Schelling.AGENTS)];
  }

  /** Runs it, and gives its figures. */
  public static double[] run(MasonTurns turns, long seed, Parameters size, int steps) {
    MasonSchelling model = new MasonSchelling(turns, seed, size);
    MasonTurns.run(model, steps);
    int happy = 0;
    for (Agent agent : model.agents) {
      happy += agent.isHappy() ? 1 : 0;
    }
    return new double[] {(double) happy / model.agents.length};
  }

  @Override
  public void start() {
    super.start();
    for (int cell = 0; cell < town.getWidth() * town.getHeight(); cell++) {
      empty.add(cell);
    }
    for (int i = 0; i < agents.length; i++) {
      agents[i] = new Agent(1 + i % 2, empty.remove(random.nextInt(empty.numObjs)));
    }
    turns.repeat(this, agents);
  }
}
