package dev.orrery.samples.launcher;

import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.Frontier;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@link Frontier}. */
@Command(
    name = "frontier",
    description = "Explorers dig their way out over land with no end, and come back.",
    sortOptions = false)
final class FrontierApp extends ModelApp {
  /** A terabyte, which is well within the grid. */
  private static final int MAX_TERRAIN_MB = 1 << 20;

  @Option(
      names = "--terrain-mb",
      paramLabel = "N",
      description =
          "How far they go, in MiB of terrain. It may exceed the heap (default: ${DEFAULT-VALUE}).")
  int terrainMb = 500;

  @Override
  Model model() {
    require(
        terrainMb >= 0 && terrainMb <= MAX_TERRAIN_MB,
        "--terrain-mb must be from 0 to " + MAX_TERRAIN_MB + ", not " + terrainMb);
    return new Frontier(terrainMb).model();
  }

  @Override
  long defaultTicks() {
    return Long.MAX_VALUE;
  }

  @Override
  boolean isOver(WorldView world) {
    return ticks == null && Frontier.isOver(world);
  }

  @Override
  String progressOf(WorldView world, Simulation simulation, long lastTick) {
    return String.format(Locale.ROOT, "tick %,d", world.tick());
  }

  @Override
  List<String> worldOptions() {
    return List.of("--terrain-mb");
  }

  @Override
  Map<String, Number> results(WorldView world) {
    return Frontier.results(world);
  }
}
