package dev.orrery.oracle;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.Set;
import dev.orrery.runtime.Settings;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;

import static org.assertj.core.api.Assertions.assertThat;
import dev.orrery.machine.Workbench;
import java.util.EnumSet;

/**
 * Runs random models on the real runtime, with a seed in charge of every thread and of the disk, and
 * holds all that it sees to the oracle. {@code -Dsimulator.seeds=FIRST-LAST} runs other seeds, and
 * one number replays that seed.
 */
class SimulatorTest {
  private static final String SEEDS = System.getProperty("simulator.seeds", "1-200");

  private final Settings defaults = Settings.builder().tickRate(0).build();
  private final Set<Mishap> mishaps = EnumSet.noneOf(Mishap.class);

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // The batch can be made as long as one likes.
  void noOrderOfWorkAndNoFaultBreaksAPromise() {
    long[] ends = Stream.of(SEEDS.split("-")).mapToLong(Long::parseLong).toArray();
    long last = ends[ends.length - 1];
    Workbench.start(bench -> LongStream.rangeClosed(ends[0], last).forEach(seed -> run(bench, seed))).join();
    if (last - ends[0] >= 199) { assertThat(mishaps).containsExactly(Mishap.values()); }
  }

  @Test
  void aSeedGivesOneOrderOfWork() {
    List<List<Long>> runs = new ArrayList<>();
    for (int run = 0; run < 2; run++) {
      Workbench.start(bench -> runs.add(LongStream.rangeClosed(1, 10).map(seed -> run(bench, seed)).boxed().toList())).join();
    }
    assertThat(runs.get(1)).isEqualTo(runs.get(0)).doesNotHaveDuplicates();
  }

  private long run(Workbench bench, long seed) {
    try {
      Voyage voyage = new Voyage(seed, defaults, mishaps);
      return bench.onMachine(seed, voyage.settings, voyage::run);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("-Dsimulator.seeds=" + seed + " fails: " + e.getMessage(), e);
    }
  }
}
