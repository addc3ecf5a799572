package dev.orrery.samples.manual;

import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.nio.file.Path;

/** Starts twice with the save folder that its argument names. */
public class Restart {
  static final Kind TREE = Kind.of("tree");

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(TREE)
            .dimension("wood", d -> d.onTick(dim -> dim.spawn(TREE)))
            .build();
    Settings settings = Settings.builder().saveFolder(Path.of(args[0])).build();
    for (int run = 1; run <= 2; run++) {
      try (Simulation simulation = Simulation.start(model, settings)) {
        System.out.println("run " + run + " finds " + simulation.snapshot().count(TREE) + " trees");
        simulation.step(10);
      }
    }
  }
}
