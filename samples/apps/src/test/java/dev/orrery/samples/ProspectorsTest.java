package dev.orrery.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.DimensionView;
import dev.orrery.runtime.Simulation;
import dev.orrery.testing.Determinism;
import org.junit.jupiter.api.Test;

class ProspectorsTest {
  @Test
  void eachProspectorIsPaidFiveTicksAfterSettingOut() {
    try (Simulation simulation = Simulation.start(Prospectors.model())) {
      simulation.step(8);

      DimensionView valley = simulation.snapshot().dimension("valley");
      assertThat(valley.all(Prospectors.PROSPECTOR))
          .filteredOn(each -> each.get(Prospectors.GOLD) > 0)
          .hasSize(3);
      assertThat(valley.pendingJobs()).isEqualTo(5);
    }
  }

  @Test
  void givesOneResultAndSurvivesRestores() {
    Determinism check = Determinism.of(Prospectors.model()).onThreads(2);

    check.assertOneResult(12);
    check.assertSurvivesRestores(12, Prospectors::model);
  }
}
