package dev.orrery.runtime.oracle;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import java.util.function.Function;

/** One way to run a model, always under the quarantine policy. */
record Engine(String name, Function<Model, Stepper> start, Function<Snapshot, Stepper> restore) {
  static Engine local() {
    return new Engine(
        "LocalSimulation",
        model -> LocalSimulation.start(model, 1, FailurePolicy.QUARANTINE),
        snapshot -> LocalSimulation.start(snapshot, FailurePolicy.QUARANTINE));
  }

  static Engine on(SimulationRuntime runtime) {
    return new Engine(runtime.settings().threads() + " threads", runtime::start, runtime::start);
  }

  static Settings settings(int threads) {
    return Settings.builder()
        .threads(threads)
        .seed(1)
        .tickRate(0)
        .onFailure(FailurePolicy.QUARANTINE)
        .build();
  }
}
