package dev.orrery.compatibility;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.RefField;
import dev.orrery.Stepper;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;

/**
 * The model of the exhibits of an unbounded world, which must never change. Its ship turns back
 * after the last save, so the hashes show whether land is generated twice, and how ids are dealt.
 */
final class Atlas {
  private static final GridSpace SEA = Space.unboundedGrid("sea");
  private static final IntLayer DEPTH = Layer.ofBytes("depth", Box.PLANE);
  private static final IntField TURNS = Field.ofInt("turns");
  private static final RefField SHIP_SEEN = Field.ofRef("shipSeen");
  private static final Kind SHIP = Kind.of("ship", SEA, TURNS);
  private static final Kind GULL = Kind.of("gull", SEA, TURNS, SHIP_SEEN);
  private static final int TURN_BACK = 30;

  record Cry(int loudness) {}

  /** Generates land that no keeper has come near. */
  record Sound(String dimension, int x, int y) implements Command.InDimension<Integer> {
    @Override
    public Integer runIn(Dimension dim) {
      return dim.layer(DEPTH).get(x, y);
    }
  }

  private Atlas() {}

  static Model model() {
    return Model.builder()
        .kinds(SHIP, GULL)
        .commands(Sound.class)
        .onEntityTimer(Cry.class, (dim, gull, cry) -> gull.add(TURNS, cry.loudness))
        .dimension(
            "sea",
            d ->
                d.layers(DEPTH)
                    .zones(SEA, 8, 2)
                    .keepers(SHIP, 4)
                    .onGenerate(Atlas::generate)
                    .onCreate(dim -> SEA.moveTo(dim.spawn(SHIP), 20, 3))
                    .onTick(Atlas::sail))
        .build();
  }

  static void play(Stepper world, Runnable save) {
    world.step(10);
    save.run();
    world.execute(new Sound("sea", 100_000, -100_000));
    world.step(10);
    save.run();
    world.step(5);
    world.execute(new Sound("sea", 60, 3));
  }

  private static void generate(Dimension dim, Box zone, long seed) {
    RandomStream random = dim.random("depth");
    for (int x = zone.minX(); x <= zone.maxX(); x++) {
      dim.layer(DEPTH).set(x, zone.minY() + 3, 1 + random.nextInt(50) + Math.floorMod(seed, 50));
    }
    Entity gull = dim.spawn(GULL);
    SEA.moveTo(gull, zone.minX(), zone.minY() + 2);
    gull.setTimer(1 + random.nextInt(60), new Cry(1000));
  }

  private static void sail(Dimension dim) {
    for (Entity ship : dim.all(SHIP)) {
      SEA.moveBy(ship, dim.tick() <= TURN_BACK ? -2 : 2, 0);
      int x = ship.get(SEA.x());
      ship.add(TURNS, dim.layer(DEPTH).get(x, 3));
      dim.layer(DEPTH).set(x, 3, -1);
      if (dim.random("hatch").nextInt(4) == 0) {
        Entity gull = dim.spawn(GULL);
        SEA.moveTo(gull, x, 3);
        gull.set(SHIP_SEEN, ship);
      }
    }
    dim.all(GULL).forEach(gull -> gull.add(TURNS, 1));
  }
}
