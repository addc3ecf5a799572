package dev.orrery.samples.bench;

import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.WorldView;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.samples.Flocking;
import dev.orrery.samples.StandardModel;
import dev.orrery.samples.WolfSheep;
import dev.orrery.samples.bench.peers.MasonFlocking;
import dev.orrery.samples.bench.peers.MasonSchelling;
import dev.orrery.samples.bench.peers.MasonTurns;
import dev.orrery.samples.bench.peers.MasonWolfSheep;
import dev.orrery.samples.bench.peers.PlainFlocking;
import dev.orrery.samples.bench.peers.PlainSchelling;
import dev.orrery.samples.bench.peers.PlainWolfSheep;
import java.util.Optional;

/** A standard model, with the same rules on Orrery, on MASON and on plain arrays. */
enum Standard {
  SCHELLING(StandardModel.SCHELLING, MasonSchelling::run, PlainSchelling::run),
  FLOCKING(StandardModel.FLOCKING, MasonFlocking::run, PlainFlocking::run),
  WOLFSHEEP(StandardModel.WOLFSHEEP, MasonWolfSheep::run, PlainWolfSheep::run);

  /** One way to run a model from nothing to its figures. */
  interface Version {
    double[] run(long seed, Parameters size, int steps);
  }

  private interface OnMason {
    double[] run(MasonTurns turns, long seed, Parameters size, int steps);
  }

  final StandardModel sample;

  @SuppressWarnings("ImmutableEnumChecker") // It has no state.
  private final OnMason mason;

  @SuppressWarnings("ImmutableEnumChecker") // It has no state.
  final Version arrays;

  Standard(StandardModel sample, OnMason mason, Version arrays) {
    this.sample = sample;
    this.mason = mason;
    this.arrays = arrays;
  }

  /** The model in zones for the huge size, if it can have any. */
  Optional<Model> zoned() {
    return switch (this) {
      case SCHELLING -> Optional.empty();
      case FLOCKING -> Optional.of(Flocking.zoned(200, Flocking.HUGE.get(Flocking.VISION)));
      case WOLFSHEEP -> Optional.of(WolfSheep.zoned(128));
    };
  }

  /** Orrery's, with a simulation of its own for each run. */
  Version on(SimulationRuntime runtime) {
    return on(runtime, sample.model);
  }

  static Version on(SimulationRuntime runtime, Model model) {
    return (seed, size, ticks) -> {
      Settings settings = runtime.settings().toBuilder().seed(seed).parameters(size).build();
      try (Simulation simulation = runtime.start(model, settings)) {
        simulation.step(ticks);
        return simulation.read(WorldView::figures).values().stream()
            .mapToDouble(Double::doubleValue)
            .toArray();
      }
    };
  }

  Version onMason(MasonTurns turns) {
    return (seed, size, ticks) -> mason.run(turns, seed, size, ticks);
  }
}
