package dev.orrery.samples.server;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.IntLayer;
import dev.orrery.Layer;
import dev.orrery.Region;
import java.util.Arrays;

/** Square cells, each open, a built wall, a ruin's wall or ore. The layer's y is the world's z. */
final class Walls {
  static final IntLayer LAYER = Layer.ofBytes("walls", Box.PLANE);
  static final byte OPEN = 0;
  static final byte BUILT = 1;
  static final byte RUIN = 2;
  static final byte ORE = 3;

  private Walls() {}

  /** Every dimension starts with one, so that bots have something to walk round. */
  static void found(Dimension dim) {
    fill(dim, Box.at(-8, -4, 17, 1));
  }

  static boolean isAt(DimensionView dim, Point place) {
    return isAt(dim, place.cellX(), place.cellZ());
  }

  /**
   * Whether a step of less than a cell hits a wall or clips its corner. Whoever is inside a wall
   * may walk out of it.
   */
  static boolean stop(DimensionView dim, Point from, Point to) {
    return !isAt(dim, from)
        && (isAt(dim, to)
            || isAt(dim, from.cellX(), to.cellZ())
            || isAt(dim, to.cellX(), from.cellZ()));
  }

  /** The cells from one corner to the other. */
  static Box between(Point one, Point other) {
    return new Box(
        Math.min(one.cellX(), other.cellX()),
        Math.min(one.cellZ(), other.cellZ()),
        0,
        Math.max(one.cellX(), other.cellX()),
        Math.max(one.cellZ(), other.cellZ()),
        0);
  }

  private static boolean isAt(DimensionView dim, int x, int z) {
    return dim.layer(LAYER).get(x, z) != OPEN;
  }

  private static void fill(Dimension dim, Box box) {
    byte[] cells = new byte[Math.toIntExact(box.width() * box.height())];
    Arrays.fill(cells, BUILT);
    dim.layer(LAYER).write(Region.of(box, cells));
  }

  /** Makes each cell of a box a wall, or open. */
  record SetWalls(String dimension, Box box, boolean solid) implements Command.InDimension<Box> {
    @Override
    public Box runIn(Dimension dim) {
      if (solid) {
        fill(dim, box);
      } else {
        dim.layer(LAYER).drop(box);
      }
      return box;
    }
  }
}
