package dev.orrery.samples.bench;

import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.WorldView;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.samples.Flocking;
import dev.orrery.samples.Schelling;
import dev.orrery.samples.WolfSheep;
import dev.orrery.samples.bench.peers.MasonFlocking;
import dev.orrery.samples.bench.peers.MasonSchelling;
import dev.orrery.samples.bench.peers.MasonTurns;
import dev.orrery.samples.bench.peers.MasonWolfSheep;
import dev.orrery.samples.bench.peers.PlainFlocking;
import dev.orrery.samples.bench.peers.PlainSchelling;
import dev.orrery.samples.bench.peers.PlainWolfSheep;

/** A standard model, with the same rules on Orrery, on MASON and on plain arrays. */
enum Standard {
  SCHELLING(Schelling.MODEL, Schelling.LARGE, 20, MasonSchelling::run, PlainSchelling::run),
  FLOCKING(Flocking.MODEL, Flocking.LARGE, 100, MasonFlocking::run, PlainFlocking::run),
  WOLFSHEEP(WolfSheep.MODEL, WolfSheep.LARGE, 100, MasonWolfSheep::run, PlainWolfSheep::run);

  /** One way to run a model from nothing to its figures. */
  interface Version {
    double[] run(long seed, Parameters size, int steps);
  }

  private interface OnMason {
    double[] run(MasonTurns turns, long seed, Parameters size, int steps);
  }

  @SuppressWarnings("ImmutableEnumChecker") // A model does not change.
  private final Model model;

  @SuppressWarnings("ImmutableEnumChecker") // Nor do parameters.
  final Parameters large;

  final int steps;

  @SuppressWarnings("ImmutableEnumChecker") // It has no state.
  private final OnMason mason;

  @SuppressWarnings("ImmutableEnumChecker") // It has no state.
  final Version arrays;

  Standard(Model model, Parameters large, int steps, OnMason mason, Version arrays) {
    this.model = model;
    this.large = large;
    this.steps = steps;
    this.mason = mason;
    this.arrays = arrays;
  }

  /** Orrery's, with a simulation of its own for each run. */
  Version on(SimulationRuntime runtime) {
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
