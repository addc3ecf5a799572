package dev.orrery.runtime;

import static dev.orrery.runtime.Models.threads;
import static dev.orrery.runtime.Models.ticking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.orrery.Model;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** Asserts only what holds however slow the machine is. PacerTest has the exact arithmetic. */
class PaceTest {
  private static final long PERIOD_NANOS = 50_000_000;

  @Test
  void afterAThreeSecondTickAFewCatchUpAndTheRestAreSkipped() {
    Model model =
        ticking(
            dim -> {
              long end = System.nanoTime() + (dim.tick() == 3 ? 60 * PERIOD_NANOS : 0);
              while (System.nanoTime() < end) {
                LockSupport.parkNanos(end - System.nanoTime());
              }
            });

    try (Simulation simulation =
        Simulation.start(model, threads(1).tickRate(20).maxCatchUpTicks(5).build())) {
      long start = System.nanoTime();
      simulation.runUntil(world -> world.tick() == 15);
      long periods = (System.nanoTime() - start) / PERIOD_NANOS;

      Stats stats = simulation.stats();
      assertThat(stats.skippedTicks()).isGreaterThanOrEqualTo(54);
      assertThat(stats.ticks() + stats.skippedTicks())
          .as("deadlines used, none of them early")
          .isLessThanOrEqualTo(periods + 1);
    }
  }

  @Test
  void slowPaceHoldsUpNeitherStepsNorSnapshotsNorClosing() {
    try (Simulation simulation =
        Simulation.start(ticking(dim -> {}), threads(1).tickRate(0.001).build())) {
      simulation.step(100);
      simulation.resume();
      await().until(() -> simulation.tick() == 101);

      assertThat(simulation.snapshot().tick()).isEqualTo(101);
    }
  }
}
