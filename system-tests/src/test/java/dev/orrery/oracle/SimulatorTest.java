package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.machine.Rig;
import dev.orrery.runtime.Settings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Runs random models on the real runtime, with a seed in charge of every thread and of the disk,
 * and holds all that it sees to the oracle. {@code -Dsimulator.seeds=FIRST-LAST} runs other seeds,
 * and one number replays that seed.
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
    Rig.start(rig -> LongStream.rangeClosed(ends[0], last).forEach(seed -> run(rig, seed))).join();
    if (last - ends[0] >= 199) {
      assertThat(mishaps).containsExactly(Mishap.values());
    }
  }

  @Test
  void aSeedGivesOneOrderOfWork() {
    List<List<Long>> runs = new ArrayList<>();
    for (int run = 0; run < 2; run++) {
      Rig.start(
              rig ->
                  runs.add(
                      LongStream.rangeClosed(1, 20).map(seed -> run(rig, seed)).boxed().toList()))
          .join();
    }
    assertThat(runs.get(1)).isEqualTo(runs.get(0)).doesNotHaveDuplicates();
  }

  private long run(Rig rig, long seed) {
    try {
      Voyage voyage = new Voyage(seed, defaults, mishaps);
      return rig.onMachine(seed, voyage.settings, voyage::run);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("-Dsimulator.seeds=" + seed + " fails: " + e.getMessage(), e);
    }
  }
}
