package dev.orrery.samples.manual;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Space;

/** Places entities in a continuous space, and searches it. */
public class Radar {
  static final ContinuousSpace SEA = Space.continuous("sea", 100, 100).wrapping();
  static final Kind SHIP = Kind.of("ship", SEA);

  static void launch(Dimension dim) {
    SEA.moveTo(dim.spawn(SHIP), 2, 50);
    SEA.moveTo(dim.spawn(SHIP), 50, 50);
    SEA.moveTo(dim.spawn(SHIP), 97, 50);
  }

  static void scan(Dimension dim) {
    Neighbours near = SEA.search(dim, SHIP);
    for (Entity ship : dim.all(SHIP)) {
      System.out.println(ship + " sees " + near.within(ship, 10));
    }
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(SHIP)
            .dimension("ocean", d -> d.onCreate(Radar::launch).onTick(Radar::scan))
            .build();
    try (Simulation simulation = Simulation.start(model)) {
      simulation.step();
    }
  }
}
