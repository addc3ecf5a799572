package dev.orrery.samples.server;

import dev.orrery.game.GameRule;
import dev.orrery.game.GameRules;

/** The server's game rules. */
final class Rules {
  static final GameRule<Boolean> MOB_SPAWNING = GameRule.ofBoolean("doMobSpawning", true);
  static final GameRule<Integer> MOB_CAP = GameRule.ofInt("mobCap", 8, 0, 1000);
  static final GameRule<Double> MOB_DAMAGE = GameRule.ofDouble("mobDamage", 2, 0, 1000);
  static final GameRule<Double> BORDER_DAMAGE = GameRule.ofDouble("borderDamage", 0.2, 0, 1000);
  static final GameRule<Boolean> WEATHER_CYCLE = GameRule.ofBoolean("doWeatherCycle", true);
  static final GameRule<Boolean> DEATH_MESSAGES = GameRule.ofBoolean("showDeathMessages", true);
  static final GameRule<Boolean> BLOCK_OUTPUT = GameRule.ofBoolean("commandBlockOutput", false);
  static final GameRules ALL =
      GameRules.of(
          MOB_SPAWNING,
          MOB_CAP,
          MOB_DAMAGE,
          BORDER_DAMAGE,
          WEATHER_CYCLE,
          DEATH_MESSAGES,
          BLOCK_OUTPUT);

  private Rules() {}
}
