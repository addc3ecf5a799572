package dev.orrery.samples.server;

import dev.orrery.Command;
import dev.orrery.game.TimeOfDay;
import dev.orrery.game.TimeOfDay.AddTimeOfDay;
import dev.orrery.game.TimeOfDay.FreezeTimeOfDay;
import dev.orrery.game.TimeOfDay.SetDayLength;
import dev.orrery.game.TimeOfDay.SetTimeOfDay;
import dev.orrery.game.Weather;
import dev.orrery.game.Weather.SetWeather;
import dev.orrery.game.Weather.Sky;
import dev.orrery.samples.server.syntax.Arguments;
import java.util.Locale;
import java.util.Map;

/** {@code time} and {@code weather}. */
final class SkyCommands {
  private static final Map<String, Integer> HOURS =
      Map.of("day", 1, "noon", 6, "night", 13, "midnight", 18);
  private static final long USUAL_SPELL_TICKS = 6000;

  private SkyCommands() {}

  static void define(Language language) {
    language.inWorld("time query [daytime|day|gametime]", "Tell the time", SkyCommands::query);
    language.inWorld("time set TIME", "Ticks, day, noon, night or midnight", SkyCommands::set);
    language.inWorld(
        "time add TICKS",
        "Put the clock forward",
        line -> changeTime(new AddTimeOfDay(line.ticks("TICKS", 0))));
    language.inWorld(
        "time freeze|unfreeze",
        "Stop or start the clock",
        line -> changeTime(new FreezeTimeOfDay(line.keyword().equals("freeze"))));
    language.inWorld(
        "time daylength TICKS",
        "Set the length of a day",
        line -> changeTime(new SetDayLength(withinADay(line, "TICKS", 1))));
    language.inWorld(
        "weather [query]", "Tell the weather", line -> world -> describe(Weather.of(world)));
    language.inWorld("weather clear|rain|thunder [TICKS]", "Set the weather", SkyCommands::weather);
  }

  static String describe(TimeOfDay clock) {
    return "Day %s, time %s of %s%s"
        .formatted(clock.day(), clock.time(), clock.dayLength(), clock.frozen() ? ", frozen" : "");
  }

  static String describe(Weather weather) {
    return "Weather: "
        + weather.sky().name().toLowerCase(Locale.ROOT)
        + (weather.ticksLeft() == 0 ? "" : " for " + weather.ticksLeft() + " ticks");
  }

  private static Action.InWorld query(Arguments line) {
    return switch (line.keyword()) {
      case "daytime" -> world -> "The time is " + TimeOfDay.of(world).time();
      case "day" -> world -> "The day is " + TimeOfDay.of(world).day();
      case "gametime" -> world -> "The tick is " + world.tick();
      default -> world -> describe(TimeOfDay.of(world));
    };
  }

  private static Action.InWorld set(Arguments line) {
    Integer hour = HOURS.get(line.text("TIME").toLowerCase(Locale.ROOT));
    if (hour != null) {
      return world ->
          describe(
              world.run(
                  new SetTimeOfDay((int) ((long) TimeOfDay.of(world).dayLength() * hour / 24))));
    }
    if (Character.isLetter(line.text("TIME").charAt(0))) {
      throw line.wrong("TIME", "a number of ticks, day, noon, night or midnight");
    }
    return changeTime(new SetTimeOfDay(withinADay(line, "TIME", 0)));
  }

  private static Action.InWorld changeTime(Command<TimeOfDay> command) {
    return world -> describe(world.run(command));
  }

  private static int withinADay(Arguments line, String argument, int least) {
    long ticks = line.ticks(argument, least);
    if (ticks > Integer.MAX_VALUE) {
      throw line.wrong(argument, "at most " + Integer.MAX_VALUE + " ticks");
    }
    return (int) ticks;
  }

  private static Action.InWorld weather(Arguments line) {
    Sky sky = Sky.valueOf(line.keyword().toUpperCase(Locale.ROOT));
    long ticks = line.has("TICKS") ? line.ticks("TICKS", 1) : USUAL_SPELL_TICKS;
    return world -> describe(world.run(new SetWeather(sky, ticks)));
  }
}
