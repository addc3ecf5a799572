package dev.orrery.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.DimensionView;
import dev.orrery.IntGrid;
import dev.orrery.LocalSimulation;
import dev.orrery.Query;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stats;
import dev.orrery.testing.Determinism;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortalsTest {
  @Test
  void givesOneResultOnAnyThreadCount() {
    Determinism.of(new Portals(5, 2003, 0.02).model()).assertOneResult(60);
  }

  @Test
  void terrainHasTheStatedSizeAndIsNotUniform() {
    byte[] cells = terrainAfter(new Portals(3, 0, 0, 2), 0);
    Map<Byte, Long> counts =
        IntStream.range(0, cells.length)
            .mapToObj(i -> cells[i])
            .collect(Collectors.groupingBy(block -> block, Collectors.counting()));

    assertThat(cells).hasSize(2 << 20);
    assertThat(counts.values()).hasSizeGreaterThan(8).allMatch(count -> count < cells.length * 0.7);
    assertThat(terrainAfter(new Portals(3, 10, 0), 5)).isEmpty();
  }

  @Test
  void terrainIsChangedByWalkersAndByNothingElse() {
    byte[] untouched = terrainAfter(new Portals(3, 0, 0, 2), 0);

    assertThat(Arrays.mismatch(terrainAfter(new Portals(3, 0, 0, 2), 50), untouched)).isNegative();
    assertThat(Arrays.mismatch(terrainAfter(new Portals(3, 900, 0, 2), 0), untouched)).isNegative();
    assertThat(Arrays.mismatch(terrainAfter(new Portals(3, 900, 0, 2), 50), untouched))
        .isBetween(0, untouched.length - 1);
  }

  private static byte[] terrainAfter(Portals portals, int ticks) {
    ByteArrayOutputStream cells = new ByteArrayOutputStream();
    try (LocalSimulation simulation = LocalSimulation.start(portals.model())) {
      simulation.step(ticks);
      for (DimensionView dimension : simulation.snapshot().dimensions()) {
        IntGrid blocks = dimension.layer(Terrain.BLOCKS);
        blocks.patches().forEach(patch -> cells.writeBytes(blocks.read(patch).toBytes()));
      }
    }
    return cells.toByteArray();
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
