package dev.orrery.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Query;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stats;
import dev.orrery.testing.Determinism;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortalsTest {
  @Test
  void givesOneResultOnAnyThreadCount() {
    Determinism.of(new Portals(5, 2003, 0.02).model()).assertOneResult(60);
  }

  @ParameterizedTest
  @CsvSource({"1, 10, 0.5", "7, 3, 1", "4, 1001, 0.05"})
  void populationIsConstantSomeTripsAreRefusedAndEachArrivalScores(
      int dimensions, int entities, double chance) {
    try (Simulation simulation =
        Simulation.start(new Portals(dimensions, entities, chance).model())) {
      simulation.runUntil(
          world -> {
            assertThat(world.count(Query.EVERYTHING)).isEqualTo(entities);
            return world.tick() == 100;
          });

      Stats stats = simulation.stats();
      assertThat(List.of(stats.arrived(), stats.returned())).allMatch(count -> count > 0);
      assertThat(stats.departed()).isEqualTo(stats.arrived() + stats.returned());
      assertThat(Portals.results(simulation.snapshot()))
          .containsEntry("arrivalScore", stats.arrived());
    }
  }
}
