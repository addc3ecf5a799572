package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Model;
import dev.orrery.runtime.SimulationRuntime;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs random models on Orrery and on a naive oracle. {@code -Doracle.seed=N} replays one seed, and
 * {@code -Doracle.seeds=N} runs seeds 1 to N.
 */
class OracleTest {
  private static final long DEFAULT_SEEDS = 40;

  @TempDir Path temp;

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
          List.of(
              new Engine.Local(),
              new Engine.Threads(one),
              new Engine.Threads(two),
              new Engine.Threads(eight));
      // Two engines for each seed, so that their hashes are compared, and each pair in turn.
      LongFunction<List<Engine>> pairFor =
          seed ->
              List.of(
                  engines.get((int) (seed % 4)),
                  engines.get((int) ((seed + 1 + seed / 4 % 3) % 4)));
      (only == null ? LongStream.rangeClosed(1, seeds) : LongStream.of(only))
          .forEach(seed -> run(seed, pairFor.apply(seed), coverage));
    }
    if (only == null && seeds >= DEFAULT_SEEDS) {
      assertThat(coverage.missing()).as("features never exercised, of %s", coverage).isEmpty();
    }
  }

  /**
   * {@code -Doracle.cluster-seeds=N} runs more, and {@code -Doracle.crashes=true} adds the loss of
   * nodes.
   */
  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void soDoesAClusterWhoseNodesComeAndGo() {
    Long only = Long.getLong("oracle.seed");
    (only == null
            ? LongStream.rangeClosed(1, Long.getLong("oracle.cluster-seeds", 2))
            : LongStream.of(only))
        .forEach(
            seed ->
                run(
                    seed,
                    List.of(
                        new ClusterEngine(
                            temp, new Dice(seed, 9), Boolean.getBoolean("oracle.crashes"))),
                    new Coverage()));
  }

  private void run(long seed, List<Engine> engines, Coverage coverage) {
    Program program = new Program(Scenario.of(seed));
    History history = new History(program, coverage);
    Model model = RealModel.of(program);
    for (Engine engine : engines) {
      Trial trial = new Trial(program, history, engine, coverage, temp);
      try {
        trial.run(model);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(
            "-Doracle.seed=%d fails on %s, by %s: %s"
                .formatted(seed, engine.name(), trial.way(), e.getMessage()),
            e);
      }
    }
  }
}
