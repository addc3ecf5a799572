package dev.orrery.samples.bench;

import dev.orrery.Query;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.samples.Portals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The time and the heap of portals for each walker, at sizes that are each ten times the last. */
final class ScaleTrial {
  static final List<Integer> ENTITIES = List.of(100_000, 1_000_000, 10_000_000);
  static final List<Integer> DIMENSIONS = List.of(10, 100, 1000, 10_000);

  /** So many are ticked in a unit of work, or more, so that waking the caller does not count. */
  private static final int WALKERS_IN_A_UNIT = 1_000_000;

  private ScaleTrial() {}

  /** Takes "entities", which grow in 8 dimensions, or "dimensions", which have 100 walkers each. */
  public static void main(String[] args) {
    boolean byEntities = args[0].equals("entities");
    List<Integer> sizes = byEntities ? ENTITIES : DIMENSIONS;
    int[] walkers = sizes.stream().mapToInt(size -> byEntities ? size : 100 * size).toArray();
    double[] bytes = new double[sizes.size()];
    List<Simulation> worlds = new ArrayList<>();
    try (SimulationRuntime runtime = SimulationRuntime.create(Settings.load())) {
      // What the first world loads would count for the smallest.
      runtime.start(new Portals(8, 1000, 0.01).model()).step(10);
      for (int i = 0; i < sizes.size(); i++) {
        long before = Footprint.heapAfterCollecting();
        worlds.add(
            runtime.start(new Portals(byEntities ? 8 : sizes.get(i), walkers[i], 0.001).model()));
        worlds.get(i).step(2);
        bytes[i] = (double) (Footprint.heapAfterCollecting() - before) / walkers[i];
      }
      IntUnaryOperator ticks = i -> Math.max(1, WALKERS_IN_A_UNIT / walkers[i]);
      Race.run(
          Trials.rounds(5, 15),
          Trials.rounds(5, 15),
          nanos -> {
            Arrays.setAll(nanos, i -> nanos[i] / ticks.applyAsInt(i) / walkers[i]);
            for (int i = 1; i < sizes.size(); i++) {
              Trials.report("time-" + sizes.get(i), nanos[i], nanos[i - 1]);
              Trials.report("heap-" + sizes.get(i), bytes[i], bytes[i - 1]);
            }
          },
          IntStream.range(0, sizes.size())
              .<Runnable>mapToObj(i -> () -> worlds.get(i).step(ticks.applyAsInt(i)))
              .toArray(Runnable[]::new));
      for (int i = 0; i < sizes.size(); i++) {
        Duel.check(worlds.get(i).snapshot().count(Query.EVERYTHING) == walkers[i], "the count");
        Duel.check(worlds.get(i).stats().arrived() > 0, "teleports");
      }
    }
  }
}
