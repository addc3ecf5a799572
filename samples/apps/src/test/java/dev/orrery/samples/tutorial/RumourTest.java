package dev.orrery.samples.tutorial;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.orrery.*;
import dev.orrery.testing.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RumourTest {
  @RegisterExtension final TestWorlds worlds = new TestWorlds();

  @Test
  void nobodyHearsAWhisper() {
    LocalSimulation world = worlds.start(Rumour.MODEL, 1, Parameters.of(Rumour.EARSHOT, 0.0));
    world.step(50);
    assertEquals(995, world.snapshot().count(Rumour.UNAWARE));
  }

  @Test
  void itHasOneResultOnAnyNumberOfThreads() {
    Determinism.of(Rumour.MODEL).assertOneResult(20);
  }
}
