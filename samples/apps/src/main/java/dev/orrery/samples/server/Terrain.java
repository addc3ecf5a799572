package dev.orrery.samples.server;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.IntGrid;
import dev.orrery.RandomStream;

/** The overworld's generated land: open ground, with a ruin here and there. */
final class Terrain {
  /** A plot has one ruin at most. Zones are whole plots, so no ruin crosses into another zone. */
  private static final int PLOT = 16;

  private static final double RUIN_CHANCE = 0.3;
  private static final double CRUMBLING = 0.25;
  private static final int CLEARING = 3;

  /** It holds the first spawn point and portals, and all that a map from there shows. */
  private static final Box HOME = Box.at(-32, -32, 64, 64);

  private Terrain() {}

  static void generate(Dimension dim, Box zone, long seed) {
    RandomStream random = dim.random("ruins");
    for (int z = zone.minY(); z <= zone.maxY(); z += PLOT) {
      for (int x = zone.minX(); x <= zone.maxX(); x += PLOT) {
        if (!HOME.contains(x, z) && random.chance(RUIN_CHANCE)) {
          int width = random.nextInt(5, 10);
          int depth = random.nextInt(5, 10);
          int left = x + random.nextInt(1, PLOT - width);
          int top = z + random.nextInt(1, PLOT - depth);
          ruin(dim.layer(Walls.LAYER), Box.at(left, top, width, depth), random);
        }
      }
    }
  }

  /** Takes away the ruins around a place, and leaves the walls that somebody has built. */
  static void clear(Dimension dim, Point place) {
    IntGrid walls = dim.layer(Walls.LAYER);
    for (int z = place.cellZ() - CLEARING; z <= place.cellZ() + CLEARING; z++) {
      for (int x = place.cellX() - CLEARING; x <= place.cellX() + CLEARING; x++) {
        if (walls.get(x, z) == Walls.RUIN) {
          walls.set(x, z, Walls.OPEN);
        }
      }
    }
  }

  /** The outline of a room. It always has a door, so that it shuts nobody in. */
  private static void ruin(IntGrid walls, Box room, RandomStream random) {
    for (int z = room.minY(); z <= room.maxY(); z++) {
      for (int x = room.minX(); x <= room.maxX(); x++) {
        boolean edge = x == room.minX() || x == room.maxX() || z == room.minY() || z == room.maxY();
        if (edge && !random.chance(CRUMBLING)) {
          walls.set(x, z, Walls.RUIN);
        }
      }
    }
    walls.set(room.minX() + 2, room.minY(), Walls.OPEN);
  }

  record ClearRuins(String dimension, Point place) implements Command.InDimension<Point> {
    @Override
    public Point runIn(Dimension dim) {
      clear(dim, place);
      return place;
    }
  }
}
