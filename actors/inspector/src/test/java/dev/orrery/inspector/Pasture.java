package dev.orrery.inspector;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Network;
import dev.orrery.space.Space;

/**
 * A model with spaces. "field" is a board of 3 by 1, with a blue, a red and an unplaced red. "air"
 * has 20 gnats that swarm, and one that is unplaced. "heath" has a board whose one member dies.
 */
final class Pasture {
  private static final GridSpace BOARD = Space.grid("board", 9, 9).onePerCell();
  private static final ContinuousSpace SKY = Space.continuous("sky", 30, 20, 10).wrapping();
  private static final Network FRIENDS = Space.network("friends");
  private static final Kind RED = Kind.of("red", FRIENDS, BOARD);
  private static final Kind BLUE = Kind.of("blue", FRIENDS, BOARD);
  private static final Kind ODD = Kind.of(Town.ODD, BOARD);
  private static final Kind GNAT = Kind.of("gnat", Field.ofDouble("x"), SKY);
  private static final IntLayer MUD = Layer.ofInts("mud", Box.at(-500, -500, 4096, 4096));

  static final Model MODEL =
      Model.builder()
          .kinds(ODD, RED, BLUE, GNAT)
          .parameters(Parameter.ofInt("herd", 3, 0, 9))
          .dimension("field", d -> d.onCreate(Pasture::settle))
          .dimension(
              "air",
              d -> d.onCreate(Pasture::hatch).onTick(Pasture::swarm).figure("near", Pasture::near))
          .dimension(
              "heath",
              d ->
                  d.layers(MUD)
                      .onCreate(Pasture::flood)
                      .onTick(dim -> dim.all(RED).forEach(Entity::remove)))
          .dimension(Town.ODD, d -> d.figure("near", dim -> 0.25))
          .figure(Town.ODD, world -> 1000.0 * world.tick())
          .figure("broken", world -> world.dimension("none").tick())
          .build();

  private Pasture() {}

  private static void settle(Dimension dim) {
    BOARD.resize(dim, 3, 1);
    Entity red = dim.spawn(RED);
    Entity blue = dim.spawn(BLUE);
    BOARD.moveTo(red, 1, 0);
    BOARD.moveTo(blue, 0, 0);
    FRIENDS.connect(red, blue, 0.5);
    dim.spawn(RED);
  }

  private static void flood(Dimension dim) {
    BOARD.resize(dim, 2, 2);
    BOARD.moveTo(dim.spawn(RED), 0, 0);
    dim.layer(MUD).set(-1, 0, 9);
    dim.layer(MUD).set(1, 0, 4);
    dim.layer(MUD).set(2, 0, 9);
  }

  private static void hatch(Dimension dim) {
    dim.spawn(GNAT);
    for (int i = 0; i < 20; i++) {
      SKY.moveToRandom(dim.spawn(GNAT), dim.random("start"));
    }
  }

  /** Each follows whichever the search finds first. */
  private static void swarm(Dimension dim) {
    var near = SKY.search(dim, GNAT);
    for (Entity gnat : dim.all(GNAT)) {
      if (SKY.isPlaced(gnat) && !near.within(gnat, 8).isEmpty()) {
        SKY.moveBy(gnat, near.dx(0) / 3, near.dy(0) / 3, 1);
      }
    }
  }

  private static double near(DimensionView dim) {
    var near = SKY.search(dim, GNAT);
    return dim.all(GNAT).stream()
        .filter(SKY::isPlaced)
        .mapToInt(gnat -> near.within(gnat, 3).size())
        .sum();
  }
}
