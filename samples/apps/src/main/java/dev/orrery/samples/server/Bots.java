package dev.orrery.samples.server;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.RandomStream;
import java.util.List;

/** Simulated players, who stroll about and now and then try a portal. */
final class Bots {
  private static final double RESTLESSNESS = 0.05;
  private static final double WANDERLUST = 0.25;
  private static final double STROLL = 24;

  private Bots() {}

  /** Not for a zone: a bot knows of every portal, and may start a search. */
  static void plan(Dimension dim) {
    RandomStream random = dim.random("bots");
    for (Entity player : dim.all(Players.PLAYER)) {
      if (player.get(Players.BOT)
          && player.get(Players.GOAL) == null
          && random.chance(RESTLESSNESS)) {
        List<Entity> portals = List.copyOf(dim.all(Gates.PORTAL));
        Point goal =
            !portals.isEmpty() && random.chance(WANDERLUST)
                ? Point.of(portals.get(random.nextInt(portals.size())))
                : Point.of(player).scattered(random, STROLL);
        Players.head(dim, player, goal);
      }
    }
  }
}
