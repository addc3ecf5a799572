package dev.orrery.oracle;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.oracle.History.Moment;

/** Goes on from a snapshot, which shares its pages with the run before. */
record SnapshotKeeper(Engine engine) implements Keeper {
  @Override
  public Stepper start(Model model) {
    return engine.start(model);
  }

  @Override
  public Handover handOver(Stepper simulation, Moment now, Model next, boolean told) {
    Snapshot snapshot = simulation.snapshot();
    return new Handover(snapshot, () -> engine.start(snapshot));
  }
}
