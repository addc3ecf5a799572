package dev.orrery.samples.bench;

import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Space;

/** A drifting herd in a sixteenth of a field, stalkers all over it, and a few wells. */
final class Stalkers {
  static final Parameter<Integer> HERD = Parameter.ofInt("herd", 2000, 0, 1_000_000);

  private static final int WELLS = 20;
  private static final ContinuousSpace FIELD = Space.continuous("field", 1, 1).wrapping();
  private static final DoubleField SEEN = Field.ofDouble("seen");
  private static final Kind GRAZER = Kind.of("grazer", FIELD, SEEN);
  private static final Kind STALKER = Kind.of("stalker", FIELD, SEEN);
  private static final Kind WELL = Kind.of("well", FIELD);

  static final Model MODEL =
      Model.builder()
          .kinds(GRAZER, STALKER, WELL)
          .parameters(HERD)
          .dimension("field", d -> d.onCreate(Stalkers::populate).onTick(Stalkers::look))
          .figure(
              "seen", world -> world.dimension("field").all(STALKER).iterator().next().get(SEEN))
          .build();

  private Stalkers() {}

  private static void populate(Dimension dim) {
    int herd = dim.parameter(HERD);
    double side = Math.sqrt(herd);
    FIELD.resize(dim, 4 * side, 4 * side);
    RandomStream random = dim.random("start");
    for (int i = 0; i < herd; i++) {
      FIELD.moveTo(dim.spawn(GRAZER), random.nextDouble(0, side), random.nextDouble(0, side));
    }
    for (int i = 0; i < WELLS + herd / 10; i++) {
      FIELD.moveToRandom(dim.spawn(i < WELLS ? WELL : STALKER), random);
    }
  }

  private static void look(Dimension dim) {
    RandomStream random = dim.random("steps");
    Neighbours grazers = FIELD.search(dim, GRAZER);
    Neighbours wells = FIELD.search(dim, WELL);
    for (Entity animal : dim.all(Query.having(SEEN))) {
      animal.add(
          SEEN, grazers.nearest(animal, 3).distance(2) + wells.nearest(animal, 1).distance(0));
      FIELD.moveBy(animal, random.nextDouble(0, 1), random.nextDouble(-0.5, 0.5));
    }
  }
}
