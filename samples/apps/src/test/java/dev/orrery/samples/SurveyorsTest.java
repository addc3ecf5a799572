package dev.orrery.samples;

import static dev.orrery.samples.Surveyors.height;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.runtime.Simulation;
import dev.orrery.testing.Determinism;
import org.junit.jupiter.api.Test;

class SurveyorsTest {
  @Test
  void eachCairnStandsOnASummitThreeTicksAfterItsSurveyorSetOut() {
    try (Simulation simulation = Simulation.start(Surveyors.model())) {
      simulation.step(8);

      assertThat(simulation.snapshot().dimension("hills").all(Surveyors.CAIRN))
          .extracting(cairn -> cairn.get(Surveyors.SUMMIT))
          .hasSize(5)
          .doesNotHaveDuplicates()
          .allSatisfy(
              summit ->
                  assertThat(summit.height())
                      .isEqualTo(height(summit.x()))
                      .isGreaterThan(height(summit.x() - 1))
                      .isGreaterThan(height(summit.x() + 1)));
    }
  }

  @Test
  void givesOneResultAndSurvivesRestores() {
    Determinism check = Determinism.of(Surveyors.model()).onThreads(2);

    check.assertOneResult(8);
    check.assertSurvivesRestores(8, Surveyors::model);
  }
}
