package dev.orrery.oracle;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import java.util.List;

/** One way to run a model, always under the quarantine policy. */
interface Engine {
  String name();

  List<Keeper.Way> ways();

  Stepper start(Model model);

  Stepper start(Snapshot snapshot);

  default boolean runsLambdas() {
    return true;
  }

  static Settings settings(int threads) {
    return Settings.builder()
        .threads(threads)
        .seed(1)
        .tickRate(0)
        .jobsDueAfter(1)
        .onFailure(FailurePolicy.QUARANTINE)
        .build();
  }

  /** On the caller's own thread. */
  record Local() implements Engine {
    @Override
    public String name() {
      return "LocalSimulation";
    }

    @Override
    public List<Keeper.Way> ways() {
      return List.of(Keeper.Way.SNAPSHOT, Keeper.Way.SAVES, Keeper.Way.SAVES);
    }

    @Override
    public Stepper start(Model model) {
      return LocalSimulation.start(model, 1, FailurePolicy.QUARANTINE);
    }

    @Override
    public Stepper start(Snapshot snapshot) {
      return LocalSimulation.start(snapshot, FailurePolicy.QUARANTINE);
    }
  }

  /** On actors, in this JVM. */
  record Threads(SimulationRuntime runtime) implements Engine {
    @Override
    public String name() {
      return runtime.settings().threads() + " threads";
    }

    @Override
    public List<Keeper.Way> ways() {
      return List.of(Keeper.Way.SNAPSHOT, Keeper.Way.STORE, Keeper.Way.JOURNAL);
    }

    @Override
    public Stepper start(Model model) {
      return runtime.start(model);
    }

    @Override
    public Stepper start(Snapshot snapshot) {
      return runtime.start(snapshot);
    }
  }
}
