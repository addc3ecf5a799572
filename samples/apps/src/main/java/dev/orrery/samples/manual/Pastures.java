package dev.orrery.samples.manual;

import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.runtime.Simulation;

/** A model with a field, a kind, a type of dimension, a timer and a teleport. */
public class Pastures {
  static final IntField WEIGHT = Field.ofInt("weight", 40);
  static final Kind SHEEP = Kind.of("sheep", WEIGHT);

  record MoveTo(String pasture) {}

  static void pasture(DimensionBuilder type) {
    type.onTick(dim -> dim.all(SHEEP).forEach(sheep -> sheep.add(WEIGHT, 1)));
    type.onArrival((dim, sheep) -> System.out.println(sheep + " reaches the " + dim.name()));
  }

  static void valley(DimensionBuilder type) {
    pasture(type);
    type.onCreate(dim -> dim.spawn(SHEEP).setTimer(3, new MoveTo("hill")));
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(SHEEP)
            .onEntityTimer(MoveTo.class, (dim, sheep, move) -> sheep.teleportTo(move.pasture()))
            .dimension("valley", Pastures::valley)
            .dimension("hill", Pastures::pasture)
            .build();
    try (Simulation simulation = Simulation.start(model)) {
      simulation.step(5);
      for (Entity sheep : simulation.snapshot().dimension("hill").all(SHEEP)) {
        System.out.println(sheep + " weighs " + sheep.get(WEIGHT));
      }
    }
  }
}
