package dev.orrery.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.Entity;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.runtime.Run;
import dev.orrery.runtime.Sweep;
import dev.orrery.testing.Determinism;
import java.util.List;
import java.util.stream.LongStream;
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
  void zonesLeaveTheMeansAsTheyAre() {
    List<Run> runs = runs(WolfSheep.zoned(6), 100);

    assertAgrees(runs, "sheep", 85.2, 16.2);
    assertAgrees(runs, "wolves", 21.1, 9.3);
    assertAgrees(runs, "grass", 244, 38);
    assertAgrees(runs(Flocking.zoned(25, 5), 100), "polarisation", 0.205, 0.102);
  }

  @Test
  void zonesLeaveNoRidgeAlongTheirBorders() {
    long[] byColumn = new long[10];
    for (int seed = 1; seed <= 40; seed++) {
      try (LocalSimulation world =
          LocalSimulation.start(WolfSheep.zoned(10), seed, WolfSheep.LARGE)) {
        world.step(8);
        for (Entity sheep : world.snapshot().dimension("land").all(WolfSheep.SHEEP)) {
          int x = sheep.get(WolfSheep.MEADOW.x());
          // The walls have an effect of their own.
          byColumn[x % 10] += x >= 10 && x < 90 ? 1 : 0;
        }
      }
    }

    double mean = LongStream.of(byColumn).average().orElseThrow();
    assertThat((byColumn[0] + byColumn[9]) / 2.0).isCloseTo(mean, within(0.03 * mean));
  }

  @Test
  void eachGoesOnFromASaveAsIfUnbroken() {
    for (Model model :
        List.of(Schelling.MODEL, Flocking.MODEL, WolfSheep.MODEL, WolfSheep.zoned(6))) {
      Determinism.of(model).assertSurvivesRestores(8, () -> model);
    }
  }
}
