package dev.orrery.samples.manual;

import dev.orrery.Dimension;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import java.util.List;

/** Runs a world until a condition holds, and forks it with the same seed and with another. */
public class Forks {
  static final IntField TOTAL = Field.ofInt("total");

  static void roll(Dimension dim) {
    dim.variables().add(TOTAL, dim.random("die").nextInt(1, 7));
  }

  static int total(WorldView world) {
    return world.dimension("table").variables().get(TOTAL);
  }

  public static void main(String[] args) {
    Model model =
        Model.builder().dimension("table", d -> d.variables(TOTAL).onTick(Forks::roll)).build();
    try (SimulationRuntime runtime = SimulationRuntime.create(Settings.builder().build())) {
      Simulation original = runtime.start(model);
      original.runUntil(world -> total(world) >= 100);

      Snapshot snapshot = original.snapshot();
      Simulation copy = runtime.start(snapshot);
      Simulation reseeded = runtime.start(snapshot.withSeed(43));
      for (Simulation simulation : List.of(original, copy, reseeded)) {
        simulation.step(50);
        System.out.println("tick " + simulation.tick() + ": " + simulation.read(Forks::total));
      }
    }
  }
}
