package dev.orrery.samples;

import dev.orrery.*;
import dev.orrery.runtime.Simulation;

public class HelloWorld {
  static final DoubleField X = Field.ofDouble("x");
  static final Kind WALKER = Kind.of("walker", X);

  static void walk(Dimension dim) {
    for (Entity walker : dim.all(WALKER)) {
      if (walker.add(X, 1) >= 3) walker.teleportTo("nether");
    }
  }

  static void greet(Dimension dim, Entity walker) {
    System.out.println(walker + " arrived in tick " + dim.tick());
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(WALKER)
            .dimension("overworld", d -> d.onCreate(w -> w.spawn(WALKER)).onTick(HelloWorld::walk))
            .dimension("nether", d -> d.onArrival(HelloWorld::greet))
            .build();
    try (Simulation simulation = Simulation.start(model)) {
      simulation.step(5); // prints: walker 0:1 arrived in tick 3
    }
  }
}
