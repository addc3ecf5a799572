package dev.orrery.game;

import dev.orrery.Command;
import dev.orrery.Field;
import dev.orrery.Model;
import dev.orrery.SharedState;
import dev.orrery.ValueField;
import dev.orrery.World;
import java.util.Objects;

/**
 * The weather at one tick. It is clear in a new world, and once a spell has run out.
 *
 * @param sky what it is like
 * @param ticksLeft how many ticks after this one the spell lasts, or {@link #FOREVER}
 */
public record Weather(Sky sky, long ticksLeft) {
  /** The length of a spell that lasts until the next is set. */
  public static final long FOREVER = Long.MAX_VALUE;

  private static final ValueField<Spell> SPELL =
      Field.ofValue("orrery.weather", Spell.class, new Spell(Sky.CLEAR, 0));

  /** Adds the weather and its command to a model. */
  public static void addTo(Model.Builder model) {
    model.shared(SPELL).commands(SetWeather.class);
  }

  /** The weather now. */
  public static Weather of(SharedState state) {
    Spell spell = GameChecks.require(state, SPELL, Weather.class).get(SPELL);
    long left = spell.lastTick == FOREVER ? FOREVER : spell.lastTick - state.tick();
    return left < 0 ? new Weather(Sky.CLEAR, 0) : new Weather(spell.sky, left);
  }

  /** What the weather can be. */
  public enum Sky {
    /** It is dry. */
    CLEAR,
    /** It rains. */
    RAIN,
    /** It rains and thunders. */
    THUNDER
  }

  private record Spell(Sky sky, long lastTick) {}

  /** Sets the weather for the next so many ticks. */
  public record SetWeather(Sky sky, long ticks) implements Command<Weather> {
    /** Throws unless the ticks are 1 or more, or {@link Weather#FOREVER}. */
    public SetWeather {
      Objects.requireNonNull(sky, "the sky is null");
      GameChecks.requireAtLeast("the ticks that weather lasts", 1, ticks);
    }

    @Override
    public Weather run(World world) {
      GameChecks.require(world, SPELL, Weather.class)
          .set(SPELL, new Spell(sky, GameChecks.sum(world.tick(), ticks)));
      return of(world);
    }
  }
}
