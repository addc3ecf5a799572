package dev.orrery.samples.bench;

import com.sun.management.ThreadMXBean;
import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.space.Cell;
import dev.orrery.space.Contacts;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Network;
import dev.orrery.space.Occupants;
import dev.orrery.space.Space;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** What the queries of spaces allocate, in loops that read each entity found. */
final class QueryAllocation {
  private static final int ENTITIES = 10_000;
  private static final int WARM_UP_TICKS = 200;
  private static final int TICKS = 20;

  /** How many each entity makes in a tick. */
  private static final int QUERIES = 11;

  private static final ContinuousSpace SKY = Space.continuous("sky", 100, 100).wrapping();
  private static final GridSpace BOARD = Space.grid("board", 150, 150);
  private static final Network FRIENDS = Space.network("friends");
  private static final DoubleField SEEN = Field.ofDouble("seen");
  private static final IntField ONE = Field.ofInt("one", 1);
  private static final Kind AGENT = Kind.of("agent", SKY, BOARD, FRIENDS, SEEN, ONE);
  private static final Neighbourhood NEAR = Neighbourhood.moore(1);

  private QueryAllocation() {}

  /** Is run in a JVM of its own, since whether a handle is allocated is up to the JIT compiler. */
  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(AGENT)
            .dimension(
                "all",
                d ->
                    d.onCreate(QueryAllocation::populate)
                        .onTick(QueryAllocation::searchTheSky)
                        .onTick(QueryAllocation::searchTheBoard)
                        .onTick(QueryAllocation::drawCells)
                        .onTick(QueryAllocation::followEdges))
            .build();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (LocalSimulation world = LocalSimulation.start(model)) {
      world.step(WARM_UP_TICKS);
      long before = threads.getCurrentThreadAllocatedBytes();
      world.step(TICKS);
      double bytes = (double) (threads.getCurrentThreadAllocatedBytes() - before);
      Duel.check(
          world.snapshot().dimension("all").all(AGENT).stream()
              .allMatch(agent -> agent.get(SEEN) > 0),
          "nothing was found");
      Trials.report("bytes", bytes / TICKS / ENTITIES / QUERIES, 0);
    }
  }

  private static void populate(Dimension dim) {
    RandomStream random = dim.random("start");
    List<Entity> agents = new ArrayList<>();
    for (int i = 0; i < ENTITIES; i++) {
      Entity agent = dim.spawn(AGENT);
      SKY.moveToRandom(agent, random);
      BOARD.moveTo(agent, BOARD.randomCell(dim, random));
      for (int edges = 0; edges < Math.min(i, 2); edges++) {
        FRIENDS.connect(agent, random.pick(agents));
      }
      agents.add(agent);
    }
  }

  private static void searchTheSky(Dimension dim) {
    Neighbours near = SKY.search(dim, AGENT);
    for (Entity agent : dim.all(AGENT)) {
      for (Entity other : near.within(agent, 1.5)) {
        agent.add(SEEN, other.get(ONE));
      }
      agent.add(SEEN, SKY.distance(agent, near.nearest(agent, 3).get(0)));
    }
  }

  private static void searchTheBoard(Dimension dim) {
    Occupants near = BOARD.search(dim, AGENT);
    for (Entity agent : dim.all(AGENT)) {
      for (Entity other : near.around(agent, NEAR)) {
        agent.add(SEEN, other.get(ONE));
      }
      agent.add(SEEN, BOARD.countAround(agent, NEAR, AGENT) + near.at(BOARD.cellOf(agent)).size());
    }
  }

  private static void drawCells(Dimension dim) {
    RandomStream random = dim.random("cells");
    for (Entity agent : dim.all(AGENT)) {
      agent.add(SEEN, BOARD.randomEmptyCell(dim, random).x());
      agent.add(SEEN, BOARD.randomCellAround(agent, NEAR, random).x());
      for (Cell cell : BOARD.cellsAround(dim, BOARD.cellOf(agent), NEAR)) {
        agent.add(SEEN, cell.x());
      }
    }
  }

  private static void followEdges(Dimension dim) {
    Contacts friends = FRIENDS.search(dim, AGENT);
    for (Entity agent : dim.all(AGENT)) {
      for (Entity friend : friends.of(agent)) {
        agent.add(SEEN, friend.get(ONE));
      }
      agent.add(SEEN, FRIENDS.weight(agent, friends.get(0)));
    }
  }
}
