package dev.orrery.samples;

import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Space;
import java.util.Collection;
import java.util.function.Predicate;

/** Segregation: an agent with too few of its own group nearby moves to any empty cell. */
public final class Schelling {
  public static final Parameter<Integer> SIDE = Parameter.ofInt("side", 40, 1, 16_384);
  public static final Parameter<Integer> AGENTS = Parameter.ofInt("agents", 1000, 0, 1 << 28);
  public static final Parameter<Integer> RADIUS = Parameter.ofInt("radius", 1, 0, 100);
  public static final Parameter<Integer> NEEDED = Parameter.ofInt("needed", 3, 0, 10_000);
  public static final Parameters LARGE =
      Parameters.of(SIDE, 100).with(AGENTS, 8000).with(RADIUS, 2).with(NEEDED, 8);
  public static final Parameters HUGE = LARGE.with(SIDE, 1118).with(AGENTS, 1_000_000);

  static final GridSpace TOWN = Space.grid("town", 40, 40).onePerCell();
  static final Kind RED = Kind.of("red", TOWN);
  static final Kind BLUE = Kind.of("blue", TOWN);

  public static final Model MODEL =
      Model.builder()
          .kinds(RED, BLUE)
          .parameters(SIDE, AGENTS, RADIUS, NEEDED)
          .dimension("town", d -> d.onCreate(Schelling::settle).onTick(Schelling::move))
          .figure("happy", world -> shareOfHappy(world.dimension("town")))
          .build();

  private static void settle(Dimension dim) {
    TOWN.resize(dim, dim.parameter(SIDE), dim.parameter(SIDE));
    RandomStream random = dim.random("homes");
    for (int i = 0; i < dim.parameter(AGENTS); i++) {
      TOWN.moveTo(dim.spawn(i % 2 == 0 ? RED : BLUE), TOWN.randomEmptyCell(dim, random));
    }
  }

  private static void move(Dimension dim) {
    RandomStream random = dim.random("moves");
    Predicate<Entity> isHappy = happiness(dim);
    for (Entity agent : dim.shuffled(Query.EVERYTHING, random)) {
      if (!isHappy.test(agent)) {
        TOWN.moveTo(agent, TOWN.randomEmptyCell(dim, random));
      }
    }
  }

  private static Predicate<Entity> happiness(DimensionView dim) {
    Neighbourhood near = Neighbourhood.moore(dim.parameter(RADIUS));
    int needed = dim.parameter(NEEDED);
    return agent -> TOWN.countAround(agent, near, agent.kind()) >= needed;
  }

  private static double shareOfHappy(DimensionView dim) {
    Collection<Entity> agents = dim.all(Query.EVERYTHING);
    return (double) agents.stream().filter(happiness(dim)).count() / agents.size();
  }
}
