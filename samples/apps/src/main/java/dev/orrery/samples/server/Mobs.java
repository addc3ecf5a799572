package dev.orrery.samples.server;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.RandomStream;
import dev.orrery.RefField;
import dev.orrery.game.WorldBorder;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Mobs breed in the dark, hunt the nearest player, and burn in the sun. */
final class Mobs {
  private static final double BIRTH_CHANCE = 0.004;
  private static final double SIGHT = 16;
  private static final double SPEED = 0.2;
  private static final double REACH = 1.5;
  private static final int TICKS_BETWEEN_BLOWS = 10;
  private static final double PLAYER_DAMAGE = 5;
  private static final double SUN_DAMAGE = 0.2;

  /** How far a mob follows a player that it has seen. */
  static final int CHASE = 32;

  private static final Neighbourhood NEARBY = Neighbourhood.moore(CHASE);
  private static final Neighbourhood IN_SIGHT = Neighbourhood.moore((int) SIGHT + 1);

  /** It reads as null once the player has teleported or left the game. */
  static final RefField TARGET = Field.ofRef("target");

  static final Kind MOB = Kind.of("mob", Point.X, Point.Z, Point.CELL, Players.HEALTH, TARGET);

  private Mobs() {}

  /** The cap is on the mobs near a player, or those asleep far away would use it up for good. */
  static void breed(Dimension dim) {
    if (!Rules.MOB_SPAWNING.get(dim) || !Climate.isDark(dim)) {
      return;
    }
    RandomStream random = dim.random("breed");
    for (Entity player : dim.all(Players.PLAYER)) {
      if (random.chance(BIRTH_CHANCE)
          && Point.CELL.countAround(player, NEARBY, MOB) < Rules.MOB_CAP.get(dim)) {
        Point place = Point.of(player).scattered(random, SIGHT);
        if (WorldBorder.of(dim).contains(place.x(), place.z())) {
          place.place(dim.spawn(MOB));
        }
      }
    }
  }

  static void hunt(Dimension dim) {
    boolean sunny = Climate.isSunny(dim);
    Occupants players = Point.CELL.search(dim, Players.PLAYER);
    for (Entity mob : dim.all(MOB)) {
      if (sunny && mob.add(Players.HEALTH, -SUN_DAMAGE) <= 0) {
        mob.remove();
        continue;
      }
      Entity target = mob.get(TARGET);
      if (target == null || !target.isInReach() || distance(mob, target) > CHASE) {
        mob.set(TARGET, nearestInSight(mob, players.around(mob, IN_SIGHT)));
      } else if (distance(mob, target) > REACH) {
        approach(dim, mob, target);
      } else if (dim.tick() % TICKS_BETWEEN_BLOWS == 0) {
        tradeBlows(dim, mob, target);
      }
    }
  }

  /** A mob seeks no way round a wall. */
  private static void approach(Dimension dim, Entity mob, Entity player) {
    Point next = Point.of(mob).towards(Point.of(player), SPEED);
    if (!Walls.stop(dim, Point.of(mob), next)) {
      next.place(mob);
    }
  }

  private static void tradeBlows(Dimension dim, Entity mob, Entity player) {
    if (mob.add(Players.HEALTH, -PLAYER_DAMAGE) <= 0) {
      dim.scores(Tallies.KILLS).add(player.get(Players.NAME), 1);
      mob.remove();
    } else {
      Players.hurt(dim, player, Rules.MOB_DAMAGE.get(dim), "was slain by a mob");
    }
  }

  private static @Nullable Entity nearestInSight(Entity mob, List<Entity> players) {
    return players.stream()
        .filter(player -> distance(mob, player) <= SIGHT)
        .min(Comparator.comparingDouble(player -> distance(mob, player)))
        .orElse(null);
  }

  private static double distance(Entity mob, Entity player) {
    return Point.of(mob).distanceTo(Point.of(player));
  }
}
