package dev.orrery.testing;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.DoubleGrid;
import dev.orrery.DoubleLayer;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.ListField;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.RefField;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Space;
import org.junit.jupiter.api.Test;

/** Parallel loops, bulk work on layers, and sleep, all in one model. */
class ParallelOneResultTest {
  private static final ContinuousSpace SKY = Space.continuous("sky", 60, 60).wrapping();
  private static final GridSpace BOARD = Space.grid("board", 40, 40).wrapping();
  private static final DoubleField MOOD = Field.ofDouble("mood");
  private static final RefField IDOL = Field.ofRef("idol");
  private static final ListField<Entity> YOUNG = Field.ofRefList("young");
  private static final Kind BEE = Kind.of("bee", SKY, BOARD, MOOD, IDOL, YOUNG);
  private static final Kind DRONE = Kind.of("drone", SKY, BOARD, MOOD, IDOL, YOUNG);
  private static final Query ALL = Query.having(MOOD);
  private static final Box FIELD = Box.sized(300, 200);
  private static final DoubleLayer SCENT = Layer.ofDoubles("scent", FIELD);

  record Buzz(double mood) {}

  private static Model hives() {
    return Model.builder()
        .kinds(BEE, DRONE)
        .objectives("honey")
        .dimensionType(
            "hive",
            d ->
                d.variables(MOOD)
                    .layers(SCENT)
                    .onCreate(ParallelOneResultTest::swarm)
                    .onMessage(Buzz.class, (dim, buzz) -> mix(dim, buzz.mood))
                    .onTick(ParallelOneResultTest::work))
        .dimension("a", "hive")
        .dimension("b", "hive")
        .dimension("empty", "hive")
        .build();
  }

  private static void swarm(Dimension dim) {
    for (int i = 0; i < (dim.name().equals("empty") ? 0 : 900); i++) {
      hatch(dim, dim.random("start"));
    }
  }

  private static Entity hatch(Dimension dim, RandomStream random) {
    Entity bee = dim.spawn(BEE);
    SKY.moveToRandom(bee, random);
    BOARD.moveTo(bee, BOARD.randomEmptyCell(dim, random));
    return bee;
  }

  /** The order of the calls shows in the result. */
  private static void mix(Dimension dim, double value) {
    dim.variables().set(MOOD, 0.9 * dim.variables().get(MOOD) + value);
  }

  private static void work(Dimension dim) {
    if (dim.count(ALL) == 0) {
      dim.sleep();
      return;
    }
    dim.mapInParallel(ALL, (part, bees) -> bees.stream().mapToDouble(bee -> live(part, bee)).sum())
        .forEach(sum -> mix(dim, sum));
    dim.inParallel(
        FIELD,
        (part, tile) -> {
          DoubleGrid scent = part.layer(SCENT);
          int x = part.random("spots").nextInt(tile.minX(), tile.maxX() + 1);
          scent.set(x, tile.minY(), 1 + scent.get(x, (tile.maxY() + 1) % 200));
        });
    dim.layer(SCENT).diffuseWrapping(FIELD, 0.5);
    dim.layer(SCENT).decay(FIELD, 0.1);
  }

  private static double live(Dimension part, Entity bee) {
    RandomStream random = part.random("life");
    Entity idol = bee.get(IDOL);
    bee.add(MOOD, random.nextDouble() + (idol == null ? 0 : idol.get(MOOD) / 3));
    SKY.search(part, ALL).within(bee, 2).forEach(other -> bee.add(MOOD, other.get(MOOD) / 9));
    bee.add(MOOD, BOARD.countAround(bee, Neighbourhood.moore(1), ALL));
    SKY.search(part, BEE).nearest(bee, 1).forEach(other -> bee.set(IDOL, other));
    SKY.moveBy(bee, random.gaussian(0, 1), random.gaussian(0, 1));
    BOARD.moveTo(bee, BOARD.randomCellAround(bee, Neighbourhood.moore(1), random));
    part.scores("honey").set("last", random.nextInt(1000));
    switch (random.nextInt(30)) {
      case 0 -> bee.remove();
      case 1 -> bee.get(YOUNG).add(hatch(part, random));
      case 2 -> bee.teleportTo(part.tick() > 5 ? "empty" : "b");
      case 3 -> bee.changeKind(DRONE);
      case 4 -> part.send("a", new Buzz(bee.get(MOOD)));
      default -> part.scores("honey").add("all", 1);
    }
    return bee.get(MOOD);
  }

  @Test
  void allThatPartsCanDoHasOneResultOnAnyThreadsAndAfterRestores() {
    Determinism.of(hives()).onThreads(1, 2, 3, 8).assertOneResult(8);
    Determinism.of(hives()).assertSurvivesRestores(8, ParallelOneResultTest::hives);
  }
}
