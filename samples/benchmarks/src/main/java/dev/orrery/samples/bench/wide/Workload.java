package dev.orrery.samples.bench.wide;

import java.util.List;
import java.util.function.IntFunction;

/**
 * One piece of work on Orrery and in plain Java. After as many units, both have the same result.
 */
public interface Workload extends AutoCloseable {
  /** Does one unit of the work on Orrery. */
  void ours();

  /** Does one unit of the work in plain Java. */
  void plain();

  double ourResult();

  double plainResult();

  @Override
  void close();

  /** A workload, with the sizes of its small input and its large one. */
  record Sizes(String name, IntFunction<Workload> ofSize, int small, int large) {}

  /** All workloads. */
  static List<Sizes> all() {
    return List.of(
        new Sizes("life", Life::new, 100, 1000),
        new Sizes("contagion", Contagion::new, 1000, 100_000),
        new Sizes("market", Market::new, 1000, 100_000),
        new Sizes("script", ScriptLoop::new, 1000, 50_000),
        new Sizes("map-commands", MapCommands::new, 1000, 50_000),
        new Sizes("entity-commands", EntityCommands::new, 10, 5000),
        new Sizes("reads", Reads::new, 1, 1000),
        new Sizes("recording", Recording::new, 100, 50_000),
        new Sizes("sweep", SchellingSweep::new, 1000, 20_000));
  }
}
