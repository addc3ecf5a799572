package dev.orrery.samples.manual;

import dev.orrery.Dimension;
import dev.orrery.EndCause;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;

/** A hook for an entity's end, which leaves its gold where it stood. */
public class Loot {
  static final GridSpace MAP = Space.grid("map", 16, 16);
  static final IntField GOLD = Field.ofInt("gold", 5);
  static final Kind ORC = Kind.of("orc", MAP, GOLD);
  static final Kind PURSE = Kind.of("purse", MAP, GOLD);

  static void dropLoot(Dimension dim, Entity orc, EndCause cause) {
    Entity purse = dim.spawn(PURSE);
    purse.set(GOLD, orc.get(GOLD));
    MAP.moveTo(purse, MAP.cellOf(orc));
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(ORC, PURSE)
            .onEntityEnd(ORC, Loot::dropLoot)
            .dimension(
                "cave",
                d ->
                    d.onCreate(dim -> MAP.moveTo(dim.spawn(ORC), 3, 4))
                        .onTick(dim -> dim.all(ORC).forEach(Entity::remove)))
            .build();
    try (Simulation simulation = Simulation.start(model)) {
      simulation.step();
      for (Entity purse : simulation.snapshot().dimension("cave").all(PURSE)) {
        System.out.println(purse.get(GOLD) + " gold at x = " + purse.get(MAP.x()));
      }
    }
  }
}
