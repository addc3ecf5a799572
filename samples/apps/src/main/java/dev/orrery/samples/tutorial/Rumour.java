package dev.orrery.samples.tutorial;

import dev.orrery.*;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.*;

public class Rumour {
  static final Parameter<Double> EARSHOT = Parameter.ofDouble("earshot", 2, 0, 50);

  static final ContinuousSpace SQUARE = Space.continuous("square", 100, 100).wrapping();
  static final Kind UNAWARE = Kind.of("unaware", SQUARE);
  static final Kind TELLING = Kind.of("telling", SQUARE);
  static final Kind BORED = Kind.of("bored", SQUARE);

  static final Model MODEL =
      Model.builder()
          .kinds(UNAWARE, TELLING, BORED)
          .parameters(EARSHOT)
          .dimension(
              "town", d -> d.onCreate(Rumour::gather).onTick(Rumour::walk).onTick(Rumour::tell))
          .figure("telling", world -> world.count(TELLING))
          .figure("heard", world -> world.count(TELLING) + world.count(BORED))
          .build();

  static void gather(Dimension town) {
    RandomStream random = town.random("places");
    for (int i = 0; i < 1000; i++) {
      SQUARE.moveToRandom(town.spawn(i < 5 ? TELLING : UNAWARE), random);
    }
  }

  static void walk(Dimension town) {
    RandomStream random = town.random("steps");
    for (Entity person : town.all(Query.EVERYTHING)) {
      SQUARE.moveBy(person, random.gaussian(0, 1), random.gaussian(0, 1));
    }
  }

  static void tell(Dimension town) {
    RandomStream random = town.random("talk");
    Neighbours listeners = SQUARE.search(town, UNAWARE);
    for (Entity teller : town.shuffled(TELLING, random)) {
      for (Entity listener : listeners.within(teller, town.parameter(EARSHOT))) {
        if (random.chance(0.2)) listener.changeKind(TELLING);
      }
      if (random.chance(0.05)) teller.changeKind(BORED);
    }
  }

  public static void main(String[] args) {
    try (Simulation simulation = Simulation.start(MODEL)) {
      simulation.runUntil(world -> world.count(TELLING) == 0);
      System.out.println("tick " + simulation.tick() + ": " + simulation.snapshot().figures());
    }
  }
}
