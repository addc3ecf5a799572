package dev.orrery.samples.bench;

import dev.orrery.Snapshot;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.Frontier;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/** Runs {@code frontier} in this JVM's heap, and reports the 99th percentile of its ticks. */
final class FrontierTrial {
  static final int TERRAIN_MB = 2560;

  private FrontierTrial() {}

  /** Takes the value of {@code orrery.paging.memory}. */
  public static void main(String[] args) {
    Settings settings = Settings.builder().set("orrery.paging.memory", args[0]).build();
    LongStream.Builder nanos = LongStream.builder();
    try (Simulation simulation = Simulation.start(new Frontier(TERRAIN_MB).model(), settings)) {
      simulation.runUntil(
          world -> {
            nanos.add(simulation.stats().lastTickTime().toNanos());
            return Frontier.isOver(world);
          });
      Snapshot end = simulation.snapshot();
      Map<String, Number> results = Frontier.results(end);
      Duel.check(Objects.requireNonNull(results.get("digsLost")).intValue() == 0, "the digs");
      Duel.check(
          Objects.requireNonNull(results.get("terrainMb")).intValue() >= TERRAIN_MB, "the terrain");
    }
    long[] sorted = nanos.build().sorted().toArray();
    Trials.report("p99", sorted[sorted.length * 99 / 100] / 1e3, 0);
  }
}
