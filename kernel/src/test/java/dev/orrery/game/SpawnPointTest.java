package dev.orrery.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.game.SpawnPoint.SetSpawnPoint;
import org.junit.jupiter.api.Test;

class SpawnPointTest {
  private static final SpawnPoint HOME = new SpawnPoint("home", 1, 64, -3);

  @Test
  void pointSubmittedByACreateHookIsThereBeforeTheFirstTick() {
    Model model =
        Model.builder()
            .with(SpawnPoint::addTo)
            .dimension("home", d -> d.onCreate(dim -> dim.submit(new SetSpawnPoint(HOME))))
            .build();

    assertThat(LocalSimulation.start(model).read(SpawnPoint::of)).contains(HOME);
  }

  @Test
  void pointThatIsNowhereIsRefused() {
    LocalSimulation world = Games.start(SpawnPoint::addTo);

    assertThatThrownBy(() -> world.execute(new SetSpawnPoint(new SpawnPoint("moon", 0, 0, 0))))
        .hasMessageContaining("no dimension \"moon\"");
    assertThatThrownBy(() -> new SpawnPoint("home", 0, Double.NaN, 0))
        .hasMessageContaining("y must be a finite");
    assertThat(world.read(SpawnPoint::of)).isEmpty();
  }
}
