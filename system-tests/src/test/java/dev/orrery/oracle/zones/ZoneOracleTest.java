package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalSimulation;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.disk.Disk;
import dev.orrery.oracle.Dice;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs random zoned models on Orrery and on a naive oracle. {@code -Dzones.seeds=FIRST-LAST} runs
 * other seeds, and one number replays that seed.
 */
class ZoneOracleTest {
  private static final String SEEDS = "zones.seeds";
  private static final int DEFAULT_SEEDS = 24;

  @TempDir Path temp;

  private final Set<Use> uses = EnumSet.noneOf(Use.class);
  private final Set<Way> restarts = EnumSet.noneOf(Way.class);
  private final Set<Way> restartsWithPagesOnDisk = EnumSet.noneOf(Way.class);

  private enum Way {
    SNAPSHOT,
    SAVE,
    JOURNAL
  }

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS) // The batch can be made as long as one likes.
  void everyEngineAgreesWithTheOracleAfterEveryMove() {
    long[] seeds = Guide.seeds(SEEDS, DEFAULT_SEEDS);
    try (SimulationRuntime one = SimulationRuntime.create(Guide.settings(1).build());
        SimulationRuntime two = SimulationRuntime.create(Guide.settings(2).build());
        SimulationRuntime eight = SimulationRuntime.create(Guide.settings(8).build())) {
      for (long seed : seeds) {
        Guide.run(SEEDS, seed, () -> run(seed, List.of(one, two, eight)));
      }
    }
    if (seeds.length >= DEFAULT_SEEDS) {
      assertThat(uses).contains(Use.values());
      assertThat(restarts).contains(Way.values());
      assertThat(restartsWithPagesOnDisk).contains(Way.values());
    }
  }

  private void run(long seed, List<SimulationRuntime> runtimes) {
    Itinerary itinerary = new Itinerary(seed, uses);
    Guide local = new Guide(itinerary);
    try (Stepper world = LocalSimulation.start(local.model, 1, FailurePolicy.QUARANTINE)) {
      local.look(world, true);
      while (local.hasMoves()) {
        local.move(world);
        local.look(world, true);
      }
    }
    local.checkOutcomes();
    for (int i = 0; i < runtimes.size(); i++) {
      Way way = Way.values()[(int) ((seed + i) % Way.values().length)];
      try {
        runWithRestarts(new Guide(itinerary), runtimes.get(i), way);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(
            "on %s threads, by %s: %s"
                .formatted(runtimes.get(i).settings().threads(), way, e.getMessage()),
            e);
      }
    }
  }

  private void runWithRestarts(Guide guide, SimulationRuntime runtime, Way way) {
    long seed = guide.itinerary.shape.seed();
    Dice dice = new Dice(seed, 3, way.ordinal());
    Path swap = temp.resolve(seed + " " + way);
    Settings.Builder builder =
        runtime.settings().toBuilder().set("orrery.paging.folder", swap.toString());
    if (way != Way.SNAPSHOT) {
      builder
          .saveStore(new Disk().store())
          .journal(way == Way.JOURNAL ? SaveSettings.Journal.ON : SaveSettings.Journal.OFF)
          .set("orrery.save.on-close", way == Way.SAVE ? "on" : "off");
    }
    Settings settings = builder.build();
    Snapshot last = null;
    while (guide.hasMoves()) {
      boolean isRestart = guide.place > 0;
      Stepper world;
      if (last == null) {
        world = runtime.start(guide.model, settings);
      } else {
        world =
            dice.oneIn(3)
                ? LocalSimulation.start(last, FailurePolicy.QUARANTINE)
                : runtime.start(last, settings);
      }
      try (world) {
        guide.look(world, true);
        if (isRestart) {
          restarts.add(way);
          // The folder is made for the first page that leaves memory.
          if (Files.isDirectory(swap)) {
            restartsWithPagesOnDisk.add(way);
          }
        }
        for (int left = 2 + dice.below(12); left > 0 && guide.hasMoves(); left--) {
          guide.move(world);
          guide.look(world, dice.oneIn(2));
        }
        last = way == Way.SNAPSHOT ? world.snapshot() : null;
      }
      guide.checkOutcomes();
    }
  }
}
