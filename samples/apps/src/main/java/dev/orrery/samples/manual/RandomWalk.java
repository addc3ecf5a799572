package dev.orrery.samples.manual;

import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.util.Collection;
import java.util.List;

/** A parallel loop, with the same result on one thread and on four. */
public class RandomWalk {
  static final DoubleField X = Field.ofDouble("x");
  static final Kind WALKER = Kind.of("walker", X);

  static void create(Dimension dim) {
    for (int i = 0; i < 100_000; i++) dim.spawn(WALKER);
  }

  static void walk(Dimension part, Collection<Entity> walkers) {
    RandomStream random = part.random("steps");
    for (Entity walker : walkers) walker.add(X, random.gaussian(0, 1));
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(WALKER)
            .dimension(
                "plain",
                d ->
                    d.onCreate(RandomWalk::create)
                        .onTick(dim -> dim.inParallel(WALKER, RandomWalk::walk)))
            .build();
    for (int threads : List.of(1, 4)) {
      Settings settings = Settings.builder().threads(threads).build();
      try (Simulation simulation = Simulation.start(model, settings)) {
        simulation.step(10);
        System.out.println("threads " + threads + ", hash " + simulation.snapshot().stateHash());
      }
    }
  }
}
