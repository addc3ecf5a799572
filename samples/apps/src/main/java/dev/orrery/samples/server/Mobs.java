package dev.orrery.samples.server;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.RandomStream;
import dev.orrery.RefField;
import dev.orrery.game.WorldBorder;
import java.util.Comparator;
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

  /** It reads as null once the player has teleported or left the game. */
  static final RefField TARGET = Field.ofRef("target");

  static final Kind MOB = Kind.of("mob", Point.X, Point.Z, Players.HEALTH, TARGET);

  private Mobs() {}

  static void breed(Dimension dim) {
    if (!Rules.MOB_SPAWNING.get(dim) || !Climate.isDark(dim)) {
      return;
    }
    RandomStream random = dim.random("breed");
    for (Entity player : dim.all(Players.PLAYER)) {
      if (dim.count(MOB) < Rules.MOB_CAP.get(dim) && random.chance(BIRTH_CHANCE)) {
        Point.of(player).scattered(random, SIGHT).within(WorldBorder.of(dim)).place(dim.spawn(MOB));
      }
    }
  }

  static void hunt(Dimension dim) {
    boolean sunny = Climate.isSunny(dim);
    for (Entity mob : dim.all(MOB)) {
      if (sunny && mob.add(Players.HEALTH, -SUN_DAMAGE) <= 0) {
        mob.remove();
        continue;
      }
      Entity target = mob.get(TARGET);
      if (target == null || distance(mob, target) > 2 * SIGHT) {
        mob.set(TARGET, nearestPlayerInSight(dim, mob));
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

  private static @Nullable Entity nearestPlayerInSight(Dimension dim, Entity mob) {
    return dim.all(Players.PLAYER).stream()
        .filter(player -> distance(mob, player) <= SIGHT)
        .min(Comparator.comparingDouble(player -> distance(mob, player)))
        .orElse(null);
  }

  private static double distance(Entity mob, Entity player) {
    return Point.of(mob).distanceTo(Point.of(player));
  }
}
