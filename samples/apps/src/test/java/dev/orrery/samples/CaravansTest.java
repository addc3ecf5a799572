package dev.orrery.samples;

import static dev.orrery.samples.Caravans.CARAVAN;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.orrery.DimensionView;
import dev.orrery.LocalSimulation;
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
  void survivesRestores() {
    Determinism.of(Caravans.model()).assertSurvivesRestores(20, Caravans::model);
  }
}
