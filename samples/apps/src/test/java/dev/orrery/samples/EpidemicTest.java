package dev.orrery.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.LocalSimulation;
import dev.orrery.Parameters;
import dev.orrery.Query;
import dev.orrery.runtime.Run;
import dev.orrery.testing.Determinism;
import java.util.List;
import org.junit.jupiter.api.Test;

class EpidemicTest {
  private static final Parameters SMALL =
      Parameters.of(Epidemic.PEOPLE, 200).with(Epidemic.TRAVEL, 0.02);

  @Test
  void itHasOneResultThroughTravelAndRestores() {
    Determinism check = Determinism.of(Epidemic.MODEL).withParameters(SMALL).onThreads(2);
    check.assertOneResult(12);
    check.assertSurvivesRestores(12, () -> Epidemic.MODEL);
  }

  @Test
  void theForkWithNoInterventionIsTheOriginalAndTheOthersHaveFewerCases() {
    try (LocalSimulation world = LocalSimulation.start(Epidemic.MODEL, 1, SMALL)) {
      world.step(8);
      List<Run> forks = Epidemic.interventions(world.snapshot(), 60).run();
      world.step(60);

      assertThat(world.snapshot().count(Query.EVERYTHING)).isEqualTo(1200);
      assertThat(forks.get(0).figures()).isEqualTo(world.snapshot().figures());
      assertThat(forks.subList(1, 4))
          .allMatch(fork -> fork.figure("cases") < forks.get(0).figure("cases"));
    }
  }
}
