package dev.orrery.samples;

import static dev.orrery.samples.Caravans.CARAVAN;
import static dev.orrery.samples.Caravans.WOOL_SOLD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.orrery.DimensionView;
import dev.orrery.LocalSimulation;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.testing.Determinism;
import dev.orrery.testing.TestWorlds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual quotes these tests. */
class CaravansTest {
  @RegisterExtension final TestWorlds worlds = new TestWorlds();

  @Test
  void guardStaysOnItsCaravan() {
    LocalSimulation world = worlds.start(Caravans.model());
    world.step(20);

    DimensionView ghent = world.snapshot().dimension("Ghent");
    assertEquals(1, ghent.all(CARAVAN).iterator().next().riders().size());
  }

  @Test
  void givesOneResult() {
    Determinism.of(Caravans.model()).withSeed(7).onThreads(1, 2, 8).assertOneResult(100);
  }

  @Test
  void forkWithAnotherSeedTakesAnotherCourse() {
    Settings settings = Settings.builder().threads(2).seed(42).build();
    try (SimulationRuntime runtime = SimulationRuntime.create(settings)) {
      Simulation original = runtime.start(Caravans.model());
      original.runUntil(world -> world.dimension("Ghent").variables().get(WOOL_SOLD) >= 100);

      Simulation fork = runtime.start(original.snapshot().withSeed(43));
      fork.step(50);
      original.step(50);

      assertTrue(fork.snapshot().dimension("Ghent").variables().get(WOOL_SOLD) > 100);
      assertNotEquals(original.snapshot().stateHash("Ghent"), fork.snapshot().stateHash("Ghent"));
    }
  }
}
