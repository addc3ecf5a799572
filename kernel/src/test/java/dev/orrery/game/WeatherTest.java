package dev.orrery.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.LocalSimulation;
import dev.orrery.game.Weather.SetWeather;
import dev.orrery.game.Weather.Sky;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WeatherTest {
  private final List<Sky> seen = new ArrayList<>();
  private final LocalSimulation world =
      Games.start(Weather::addTo, dim -> seen.add(Weather.of(dim).sky()));

  @Test
  void spellLastsItsTicksAndThenClears() {
    world.step(1);
    assertThat(world.execute(new SetWeather(Sky.RAIN, 2))).isEqualTo(new Weather(Sky.RAIN, 2));
    world.step(3);

    assertThat(seen).containsExactly(Sky.CLEAR, Sky.RAIN, Sky.RAIN, Sky.CLEAR);
    assertThat(world.read(Weather::of).ticksLeft()).isZero();
  }

  @Test
  void endlessSpellLastsUntilTheNext() {
    world.step(5);
    world.execute(new SetWeather(Sky.THUNDER, Weather.FOREVER));
    world.step(5);
    assertThat(world.read(Weather::of)).isEqualTo(new Weather(Sky.THUNDER, Weather.FOREVER));

    world.execute(new SetWeather(Sky.CLEAR, 9));
    world.step(2);
    assertThat(world.read(Weather::of)).isEqualTo(new Weather(Sky.CLEAR, 7));
  }

  @Test
  void spellOfNoTicksIsRefused() {
    assertThatThrownBy(() -> new SetWeather(Sky.RAIN, 0)).hasMessageContaining("1 or more, not 0");
  }
}
