package dev.orrery.samples.manual;

import dev.orrery.Dimension;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sets a parameter, and records a figure in the folder that its argument names. */
public class Growth {
  static final Parameter<Double> BIRTH_RATE = Parameter.ofDouble("birth-rate", 0.1, 0, 1);
  static final Kind RABBIT = Kind.of("rabbit");

  static void create(Dimension dim) {
    for (int i = 0; i < 100; i++) dim.spawn(RABBIT);
  }

  static void breed(Dimension dim) {
    int births = dim.random("births").binomial(dim.count(RABBIT), dim.parameter(BIRTH_RATE));
    for (int i = 0; i < births; i++) dim.spawn(RABBIT);
  }

  public static void main(String[] args) throws IOException {
    Model model =
        Model.builder()
            .kinds(RABBIT)
            .parameters(BIRTH_RATE)
            .dimension("field", d -> d.onCreate(Growth::create).onTick(Growth::breed))
            .figure("rabbits", world -> world.count(RABBIT))
            .build();
    Path file = Path.of(args[0], "rabbits.jsonl");
    Settings settings =
        Settings.builder().parameters(Parameters.of(BIRTH_RATE, 0.2)).recordWorld(file, 5).build();
    try (Simulation simulation = Simulation.start(model, settings)) {
      simulation.step(10);
    }
    System.out.print(Files.readString(file));
  }
}
