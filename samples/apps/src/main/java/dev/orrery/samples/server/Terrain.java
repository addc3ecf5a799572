package dev.orrery.samples.server;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.IntGrid;

/** Keeps places free of the ruins that the mod {@code terrain} generates. */
final class Terrain {
  private static final int CLEARING = 3;

  private Terrain() {}

  /** Takes away the ruins around a place, and leaves the walls that somebody has built. */
  static void clear(Dimension dim, Point place) {
    IntGrid walls = dim.layer(Walls.LAYER);
    for (int z = place.cellZ() - CLEARING; z <= place.cellZ() + CLEARING; z++) {
      for (int x = place.cellX() - CLEARING; x <= place.cellX() + CLEARING; x++) {
        int cell = walls.get(x, z);
        if (cell != Walls.OPEN && cell != Walls.BUILT) {
          walls.set(x, z, Walls.OPEN);
        }
      }
    }
  }

  record ClearRuins(String dimension, Point place) implements Command.InDimension<Point> {
    @Override
    public Point runIn(Dimension dim) {
      clear(dim, place);
      return place;
    }
  }
}
