package dev.orrery.samples.server;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.IntGrid;
import dev.orrery.Model;
import dev.orrery.RefusedException;
import dev.orrery.Request;
import dev.orrery.game.WorldBorder;

/** Players dig walls for their stone or ore, and build with stone. */
final class Digging {
  private static final int REACH = 5;

  /** Answers with the item that the wall was made of. */
  record Dig(Point place) implements Request<String> {}

  record Build(Point place) {}

  private Digging() {}

  static void addTo(Model.Builder model) {
    model.onEntityRequest(Dig.class, Digging::dig).onEntityMessage(Build.class, Digging::build);
  }

  private static String dig(Dimension dim, Entity player, Dig dig) {
    int was = replace(dim, player, dig.place, Walls.OPEN);
    if (was == Walls.OPEN) {
      throw new RefusedException("there is no wall");
    }
    String item = was == Walls.ORE ? Items.ORE : Items.STONE;
    Items.give(player, new Items.Stack(item, 1));
    return item;
  }

  private static void build(Dimension dim, Entity player, Build build) {
    Items.take(player, new Items.Stack(Items.STONE, 1));
    if (replace(dim, player, build.place, Walls.BUILT) != Walls.OPEN) {
      throw new RefusedException("there is a wall already");
    }
  }

  /** Gives what the cell held. A refusal afterwards puts that back. */
  private static int replace(Dimension dim, Entity player, Point place, byte cell) {
    if (Point.of(player).distanceTo(place) > REACH) {
      throw new RefusedException("that is more than " + REACH + " cells away");
    }
    if (!WorldBorder.of(dim).contains(place.x(), place.z())) {
      throw new RefusedException("that is outside the border");
    }
    IntGrid walls = dim.layer(Walls.LAYER);
    int was = walls.get(place.cellX(), place.cellZ());
    walls.set(place.cellX(), place.cellZ(), cell);
    return was;
  }
}
