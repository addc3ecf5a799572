package dev.orrery.runtime.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Model;
import dev.orrery.runtime.SimulationRuntime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Runs random models on Orrery and on a naive oracle. {@code -Doracle.seed=N} replays one seed, and
 * {@code -Doracle.seeds=N} runs seeds 1 to N.
 */
class OracleTest {
  private static final long DEFAULT_SEEDS = 40;

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS) // The batch can be made as long as one likes.
  void everyEngineAgreesWithTheOracleAtEveryTick() {
    Long only = Long.getLong("oracle.seed");
    long seeds = Long.getLong("oracle.seeds", DEFAULT_SEEDS);
    Coverage coverage = new Coverage();
    try (SimulationRuntime one = SimulationRuntime.create(Engine.settings(1));
        SimulationRuntime two = SimulationRuntime.create(Engine.settings(2));
        SimulationRuntime eight = SimulationRuntime.create(Engine.settings(8))) {
      List<Engine> engines =
          List.of(Engine.local(), Engine.on(one), Engine.on(two), Engine.on(eight));
      (only == null ? LongStream.rangeClosed(1, seeds) : LongStream.of(only))
          .forEach(seed -> run(seed, engines, coverage));
    }
    if (only == null && seeds >= DEFAULT_SEEDS) {
      assertThat(coverage.missing()).as("features never exercised, of %s", coverage).isEmpty();
    }
  }

  private static void run(long seed, List<Engine> engines, Coverage coverage) {
    Program program = new Program(Scenario.of(seed));
    History history = new History(program, coverage);
    Model model = RealModel.of(program);
    for (Engine engine : engines) {
      try {
        new Trial(program.scenario(), history, engine, coverage).run(model);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(
            "-Doracle.seed=%d fails on %s: %s".formatted(seed, engine.name(), e.getMessage()), e);
      }
    }
  }
}
