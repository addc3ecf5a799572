package dev.orrery.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.LocalSimulation;
import dev.orrery.SharedState;
import dev.orrery.Snapshot;
import dev.orrery.game.SpawnPoint.SetSpawnPoint;
import dev.orrery.game.Weather.SetWeather;
import dev.orrery.game.Weather.Sky;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PartsTest {
  @Test
  void readingAPartThatTheModelLacksSaysHowToAddIt() {
    Snapshot world = Games.start(model -> {}).snapshot();
    Map<String, Consumer<SharedState>> reads =
        Map.of(
            "TimeOfDay",
            TimeOfDay::of,
            "Weather",
            Weather::of,
            "WorldBorder",
            WorldBorder::of,
            "SpawnPoint",
            SpawnPoint::of,
            "Schedule",
            Schedule::tasks,
            "PlayerLists",
            PlayerLists::bans);

    reads.forEach(
        (part, read) ->
            assertThatThrownBy(() -> read.accept(world))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(".with(" + part + "::addTo)"));
  }

  @Test
  void commandListedWithoutItsPartSaysHowToAddIt() {
    LocalSimulation world = Games.start(model -> model.commands(SetWeather.class));

    assertThatThrownBy(() -> world.execute(new SetWeather(Sky.RAIN, 1)))
        .hasMessageContaining("Weather::addTo");
  }

  @Test
  void forkCarriesEveryPartOn() {
    LocalSimulation world =
        Games.start(
            model ->
                model
                    .with(TimeOfDay::addTo)
                    .with(Weather::addTo)
                    .with(WorldBorder::addTo)
                    .with(SpawnPoint::addTo)
                    .with(Schedule::addTo)
                    .with(PlayerLists::addTo));
    world.execute(new WorldBorder.ResizeBorder(10, 30));
    world.execute(new SetSpawnPoint(new SpawnPoint("home", 1, 2, 3)));
    world.execute(new PlayerLists.BanPlayer("bot-1", "", 8));
    world.execute(
        new Schedule.ScheduleCommand("rain", Schedule.When.at(9), new SetWeather(Sky.RAIN, 50)));
    world.step(5);
    LocalSimulation fork = LocalSimulation.start(world.snapshot());

    world.step(10);
    fork.step(10);

    assertThat(fork.read(Weather::of)).isEqualTo(new Weather(Sky.RAIN, 44));
    assertThat(fork.read(PlayerLists::bans)).isEmpty();
    assertThat(fork.snapshot().stateHash()).isEqualTo(world.snapshot().stateHash());
  }
}
