package dev.orrery.samples.bench;

import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import dev.orrery.ViewUpdate;
import dev.orrery.ViewedEntity;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Space;
import java.util.List;

/**
 * A town of 1,000 players and 99,000 mobs, all of which move in each tick. A player sees about a
 * hundred. Beside it there may be a wilderness of animals that nobody sees.
 */
final class Crowd implements AutoCloseable {
  static final int PLAYERS = 1000;
  static final int TOWN = 2000;
  static final double RADIUS = 32;
  static final ContinuousSpace LAND = Space.continuous("land", 11 * TOWN, TOWN);
  static final IntField HEALTH = Field.ofInt("health");
  private static final DoubleField EAST = Field.ofDouble("east");
  private static final DoubleField NORTH = Field.ofDouble("north");
  static final Kind PLAYER = Kind.of("player", LAND, HEALTH, EAST, NORTH);
  static final Kind MOB = Kind.of("mob", LAND, HEALTH, EAST, NORTH);
  private static final Kind ANIMAL = Kind.of("animal", LAND, HEALTH, EAST, NORTH);

  final LocalSimulation simulation;
  private List<View> views = List.of();

  Crowd(boolean hasTown, int animals, boolean animalsMove) {
    Model model =
        Model.builder()
            .kinds(PLAYER, MOB, ANIMAL)
            .addressable(PLAYER)
            .dimension(
                "land",
                d ->
                    d.onCreate(
                            dim -> {
                              spawn(dim, PLAYER, hasTown ? PLAYERS : 0, 0, TOWN);
                              spawn(dim, MOB, hasTown ? 99 * PLAYERS : 0, 0, TOWN);
                              spawn(dim, ANIMAL, animals, 2 * TOWN, 11 * TOWN);
                            })
                        .onTick(
                            dim -> {
                              move(dim, PLAYER);
                              move(dim, MOB);
                              if (animalsMove) {
                                move(dim, ANIMAL);
                              }
                            }))
            .build();
    simulation = LocalSimulation.start(model);
  }

  private static void spawn(Dimension dim, Kind kind, int count, int west, int east) {
    RandomStream random = dim.random(kind.name());
    for (int i = 0; i < count; i++) {
      Entity entity = dim.spawn(kind);
      LAND.moveTo(
          entity, random.nextDouble(west + 20, east - 20), random.nextDouble(20, TOWN - 20));
      entity.set(EAST, random.nextDouble(-0.25, 0.25));
      entity.set(NORTH, random.nextDouble(-0.25, 0.25));
    }
  }

  /** They walk to and fro, and one in sixteen is hurt. */
  private static void move(Dimension dim, Kind kind) {
    int way = dim.tick() / 64 % 2 == 0 ? 1 : -1;
    long turn = dim.tick();
    for (Entity entity : dim.all(kind)) {
      LAND.moveBy(entity, way * entity.get(EAST), way * entity.get(NORTH));
      if (turn++ % 16 == 0) {
        entity.add(HEALTH, -1);
      }
    }
  }

  Crowd withViews() {
    views =
        simulation.snapshot().dimension("land").all(PLAYER).stream()
            .map(it -> simulation.openView(ViewSpec.around(it.id(), LAND, RADIUS).fields(HEALTH)))
            .toList();
    views.forEach(View::poll);
    return this;
  }

  /** Ticks, reads all that each view says, and gives a checksum of that. */
  long tickAndRead() {
    simulation.step();
    long sum = 0;
    for (View view : views) {
      ViewUpdate update = view.poll().orElseThrow();
      for (ViewedEntity gone : update.left()) {
        sum -= gone.id().value();
      }
      for (ViewedEntity come : update.entered()) {
        sum += 2 * sumOf(come);
      }
      for (ViewUpdate.Change change : update.changed()) {
        sum += sumOf(change.after());
      }
    }
    return sum;
  }

  private static long sumOf(ViewedEntity it) {
    return sumOf(it.id().value(), it.get(LAND.x()), it.get(LAND.y()), it.get(HEALTH));
  }

  static long sumOf(long id, double x, double y, int health) {
    return id + (long) x + (long) y + health;
  }

  @Override
  public void close() {
    simulation.close();
  }
}
