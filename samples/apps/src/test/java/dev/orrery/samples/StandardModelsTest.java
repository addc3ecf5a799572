package dev.orrery.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.Model;
import dev.orrery.runtime.Run;
import dev.orrery.runtime.Sweep;
import dev.orrery.testing.Determinism;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The references are means and deviations over 1,000 seeds of the same rules on plain arrays. */
class StandardModelsTest {
  private static final int SEEDS = 150;
  private static final int REFERENCE_SEEDS = 1000;

  /** In standard errors of the difference between two means. */
  private static final double TOLERANCE = 3;

  private static void assertAgrees(List<Run> runs, String figure, double mean, double deviation) {
    assertThat(runs.stream().mapToDouble(run -> run.figure(figure)).average().orElseThrow())
        .as(figure)
        .isCloseTo(
            mean, within(TOLERANCE * deviation * Math.sqrt(1.0 / SEEDS + 1.0 / REFERENCE_SEEDS)));
  }

  private static List<Run> runs(Model model, int ticks) {
    return Sweep.of(model).seeds(1, SEEDS).ticks(ticks).run();
  }

  @Test
  void schellingAgreesWithTheReference() {
    assertAgrees(runs(Schelling.MODEL, 20), "happy", 0.9984, 0.0014);
  }

  @Test
  void flockingAgreesWithTheReference() {
    assertAgrees(runs(Flocking.MODEL, 100), "polarisation", 0.205, 0.102);
  }

  @Test
  void wolvesAndSheepAgreeWithTheReference() {
    List<Run> runs = runs(WolfSheep.MODEL, 100);
    assertAgrees(runs, "sheep", 85.2, 16.2);
    assertAgrees(runs, "wolves", 21.1, 9.3);
    assertAgrees(runs, "grass", 244, 38);
  }

  @Test
  void eachGoesOnFromASaveAsIfUnbroken() {
    for (Model model : List.of(Schelling.MODEL, Flocking.MODEL, WolfSheep.MODEL)) {
      Determinism.of(model).assertSurvivesRestores(8, () -> model);
    }
  }
}
