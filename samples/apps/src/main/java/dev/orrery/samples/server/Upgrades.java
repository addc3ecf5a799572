package dev.orrery.samples.server;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.Upgrade;
import dev.orrery.game.SpawnPoint;

/** How the saves of older servers are opened. */
final class Upgrades {
  private Upgrades() {}

  /** Version 1 had neither cells nor ruins. Its only trees are players who have left. */
  static void toVersion2(Upgrade upgrade) {
    upgrade.migrateTrees((player, old, world) -> Point.of(player).place(player));
    upgrade.migrate(
        (world, old) -> {
          world.dimensionNames().forEach(name -> world.visit(name, Upgrades::giveCells));
          SpawnPoint spawn = Sessions.spawn(world);
          world.run(new Terrain.ClearRuins(spawn.dimension(), Point.of(spawn)));
        });
  }

  /** A first cell generates the land around it, which must not bury what stood there. */
  private static void giveCells(Dimension dim) {
    for (Entity entity : dim.all(Query.having(Point.X))) {
      Point.of(entity).place(entity);
      Terrain.clear(dim, Point.of(entity));
    }
  }
}
