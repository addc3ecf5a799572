package dev.orrery.samples.server;

import dev.orrery.Box;
import dev.orrery.samples.server.syntax.Arguments;

/** {@code wall} and {@code map}. */
final class WallCommands {
  private static final int MAX_SIDE = 1024;

  private WallCommands() {}

  static void define(Language language) {
    language.inWorld(
        "wall add|remove DIMENSION X1 Z1 X2 Z2", "Fill or clear a box of cells", WallCommands::set);
    language.atConsole("map PLAYER", "Draw a player's surroundings and route", WallCommands::map);
  }

  private static Action.InWorld set(Arguments line) {
    String dimension = line.name("DIMENSION");
    boolean solid = line.keyword().equals("add");
    Box box = Walls.between(Point.of(line, "X1", "Z1"), Point.of(line, "X2", "Z2"));
    Language.require(
        Math.max(box.width(), box.height()) <= MAX_SIDE,
        "the box must be at most " + MAX_SIDE + " cells each way");
    return world -> {
      DimensionCommands.requireDimension(world, dimension);
      world.run(new Walls.SetWalls(dimension, box, solid));
      return "%s %s by %s cells in %s"
          .formatted(solid ? "Walled" : "Cleared", box.width(), box.height(), dimension);
    };
  }

  private static Action.AtConsole map(Arguments line) {
    String name = line.name("PLAYER");
    return console -> Chart.around(console.snapshot(), name);
  }
}
