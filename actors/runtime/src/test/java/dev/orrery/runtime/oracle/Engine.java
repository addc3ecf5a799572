package dev.orrery.runtime.oracle;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import java.util.List;

/**
 * One way to run a model, always under the quarantine policy.
 *
 * @param runtime null for the caller's own thread
 */
record Engine(SimulationRuntime runtime) {
  static Settings settings(int threads) {
    return Settings.builder()
        .threads(threads)
        .seed(1)
        .tickRate(0)
        .onFailure(FailurePolicy.QUARANTINE)
        .build();
  }

  String name() {
    return runtime == null ? "LocalSimulation" : runtime.settings().threads() + " threads";
  }

  List<Keeper.Way> ways() {
    return runtime == null
        ? List.of(Keeper.Way.SNAPSHOT, Keeper.Way.SAVES, Keeper.Way.SAVES)
        : List.of(Keeper.Way.SNAPSHOT, Keeper.Way.STORE, Keeper.Way.JOURNAL);
  }

  Stepper start(Model model) {
    return runtime == null
        ? LocalSimulation.start(model, 1, FailurePolicy.QUARANTINE)
        : runtime.start(model);
  }

  Stepper start(Snapshot snapshot) {
    return runtime == null
        ? LocalSimulation.start(snapshot, FailurePolicy.QUARANTINE)
        : runtime.start(snapshot);
  }
}
