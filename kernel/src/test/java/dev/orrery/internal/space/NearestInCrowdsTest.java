package dev.orrery.internal.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Space;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Counts the nodes and points that searches test, where many entities share a point. */
class NearestInCrowdsTest {
  private static final int ANTS = 10_000;
  private static final int WANTED = 3;
  private static final ContinuousSpace FIELD = Space.continuous("field", 100, 100).wrapping();
  private static final Kind WORKER = Kind.of("worker", FIELD);
  private static final Kind SOLDIER = Kind.of("soldier", FIELD);

  /** Where an ant starts, and where it goes after its search. */
  enum Habit {
    STAYS_IN_THE_NEST(Site.NEST, Site.NEST),
    LEAVES_THE_NEST(Site.NEST, Site.ANYWHERE),
    TAKES_A_STEP(Site.NEST, Site.NEXT_TO_THE_NEST),
    COMES_HOME(Site.ANYWHERE, Site.NEST),
    HAS_SEVERAL_NESTS(Site.NEXT_TO_THE_NEST, Site.NEXT_TO_THE_NEST);

    final Site from;
    final Site to;

    Habit(Site from, Site to) {
      this.from = from;
      this.to = to;
    }
  }

  enum Site {
    NEST,
    NEXT_TO_THE_NEST,
    ANYWHERE;

    void put(Entity ant, RandomStream random) {
      switch (this) {
        case NEST -> FIELD.moveTo(ant, 50, 50);
        case NEXT_TO_THE_NEST -> FIELD.moveTo(ant, random.nextInt(49, 52), random.nextInt(49, 52));
        case ANYWHERE -> FIELD.moveToRandom(ant, random);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSearchTestsFewOfThemAndFindsTheFirstInTheOrderOfAll(Habit habit) {
    Model model =
        Model.builder()
            .kinds(WORKER, SOLDIER)
            .dimension("d", d -> d.onTick(dim -> live(dim, habit)))
            .build();

    LocalSimulation.start(model).step();
  }

  private static void live(Dimension dim, Habit habit) {
    RandomStream random = dim.random("r");
    for (int i = 0; i < ANTS; i++) {
      habit.from.put(dim.spawn(i % 10 == 0 ? SOLDIER : WORKER), random);
    }
    Neighbours near = FIELD.search(dim, Query.EVERYTHING);
    for (Entity ant : dim.all(Query.EVERYTHING)) {
      near.nearest(ant, WANTED);
      if (random.chance(0.002)) {
        assertThat(List.copyOf(near)).isEqualTo(byBruteForce(dim, ant));
      }
      near.nearest(40, 45, WANTED);
      habit.to.put(ant, random);
    }
    long testsPerSearch = ((NeighbourSearch.Results) near).search.tests / (2 * ANTS);
    assertThat(testsPerSearch).isLessThan(ANTS / 20);
  }

  private static List<Entity> byBruteForce(Dimension dim, Entity ant) {
    return dim.all(Query.EVERYTHING).stream()
        .filter(other -> !other.equals(ant))
        .sorted(Comparator.comparingDouble(other -> FIELD.distance(ant, other)))
        .limit(WANTED)
        .toList();
  }
}
