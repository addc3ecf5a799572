package dev.orrery.samples.server;

import dev.orrery.Dimension;
import dev.orrery.RandomStream;
import dev.orrery.game.TimeOfDay;
import dev.orrery.game.Weather;
import dev.orrery.game.Weather.SetWeather;
import dev.orrery.game.Weather.Sky;

/** The sky over the overworld. */
final class Climate {
  private Climate() {}

  /** Once a spell has run out, another may start at any tick. */
  static void drift(Dimension dim) {
    RandomStream random = dim.random("weather");
    if (Rules.WEATHER_CYCLE.get(dim) && Weather.of(dim).ticksLeft() == 0 && random.chance(0.0002)) {
      dim.submit(new SetWeather(random.chance(0.25) ? Sky.THUNDER : Sky.RAIN, 1200));
    }
  }

  static boolean isDark(Dimension dim) {
    TimeOfDay clock = TimeOfDay.of(dim);
    boolean night = clock.time() >= clock.dayLength() / 2;
    return night || Weather.of(dim).sky() == Sky.THUNDER || dim.type().equals(Server.CAVERN);
  }

  static boolean isSunny(Dimension dim) {
    return !isDark(dim) && Weather.of(dim).sky() == Sky.CLEAR;
  }
}
