package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.space.Cell;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Occupants;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** A loop over this many entities prefetches, which must change nothing and trip over nothing. */
class LargeShuffledLoopsTest {
  private static final int EACH = 36_000;
  private static final GridSpace FIELD = Space.grid("field", 300, 300).wrapping();
  private static final GridSpace HIVES = Space.grid("hives", 250, 250).onePerCell();
  private static final ContinuousSpace AIR = Space.continuous("air", 400, 400, 3).wrapping();
  private static final IntLayer SCENT = Layer.ofShorts("scent", Box.sized(280, 280));
  private static final LongField SEEN = Field.ofLong("seen");
  private static final BooleanField IS_OLD = Field.ofBoolean("is old");
  private static final FloatField WEIGHT = Field.ofFloat("weight");
  private static final Kind ANT = Kind.of("ant", FIELD, SEEN, IS_OLD);
  private static final Kind BEE = Kind.of("bee", AIR, HIVES, WEIGHT, SEEN);
  private static final Kind EGG = Kind.of("egg", SEEN);

  @Test
  void giveTheResultOfALoopOverAShuffledList() {
    assertThat(hashAfter((dim, random) -> dim.shuffled(Query.EVERYTHING, random)))
        .isEqualTo(hashAfter(LargeShuffledLoopsTest::shuffledList));
  }

  private static Iterable<Entity> shuffledList(Dimension dim, RandomStream random) {
    List<Entity> all = new ArrayList<>(dim.all(Query.EVERYTHING));
    random.shuffle(all);
    return all;
  }

  private static String hashAfter(BiFunction<Dimension, RandomStream, Iterable<Entity>> order) {
    Model model =
        Model.builder()
            .kinds(ANT, BEE, EGG)
            .dimension(
                "meadow",
                d ->
                    d.layers(SCENT)
                        .onCreate(LargeShuffledLoopsTest::populate)
                        .onTick(dim -> act(dim, order.apply(dim, dim.random("all")))))
            .build();
    try (LocalSimulation world = LocalSimulation.start(model)) {
      world.step(2);
      world.snapshot();
      world.step(3);
      assertThat(world.snapshot().count(Query.EVERYTHING)).isGreaterThan(2 * EACH + EACH / 2);
      return world.snapshot().stateHash();
    }
  }

  private static void populate(Dimension dim) {
    RandomStream random = dim.random("start");
    for (int i = 0; i < EACH; i++) {
      FIELD.moveTo(dim.spawn(ANT), FIELD.randomCell(dim, random));
      Entity bee = dim.spawn(BEE);
      AIR.moveToRandom(bee, random);
      HIVES.moveTo(bee, HIVES.randomEmptyCell(dim, random));
      dim.spawn(EGG);
    }
  }

  private static void act(Dimension dim, Iterable<Entity> order) {
    RandomStream random = dim.random("all");
    Occupants ants = FIELD.search(dim, ANT);
    Neighbours bees = AIR.search(dim, BEE);
    IntGrid scent = dim.layer(SCENT);
    for (Entity one : order) {
      if (!one.isAlive()) {
        continue;
      }
      if (one.kind().equals(BEE)) {
        one.add(SEEN, bees.within(one, 3).size());
        one.add(SEEN, HIVES.countAround(one, Neighbourhood.moore(2), BEE));
        AIR.moveBy(one, random.nextDouble(-4, 4), random.nextDouble(-4, 4), 1);
      } else if (one.kind().equals(ANT) && FIELD.isPlaced(one)) {
        Cell cell = FIELD.randomCellAround(one, Neighbourhood.moore(1), random);
        if (!ants.at(cell).isEmpty() && random.chance(0.2)) {
          Entity other = random.pick(ants);
          if (random.chance(0.5)) {
            other.remove();
          } else {
            other.changeKind(EGG);
          }
        }
        FIELD.moveTo(one, cell);
        scent.set(cell.x() % 280, cell.y() % 140, scent.get(cell.x() % 280, cell.y() % 280) + 1);
      } else if (random.chance(0.02)) {
        dim.spawn(ANT).set(SEEN, one.get(SEEN) + 1);
      }
    }
  }
}
