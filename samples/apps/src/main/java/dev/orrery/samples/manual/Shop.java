package dev.orrery.samples.manual;

import dev.orrery.Command;
import dev.orrery.DimensionBuilder;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.World;
import dev.orrery.runtime.Simulation;

/** Two dimensions write scores, and both ask for the last potion with a command. */
public class Shop {
  static final IntField STOCK = Field.ofInt("stock", 1);

  record Buy(String buyer) implements Command<Long> {
    @Override
    public Long run(World world) {
      world.scores("gold").add(buyer, -10);
      if (world.shared().add(STOCK, -1) < 0) throw new IllegalStateException("sold out");
      return world.scores("gold").get(buyer);
    }
  }

  static void town(DimensionBuilder town) {
    town.onTick(
        dim -> {
          dim.scores("gold").add(dim.name(), 10);
          if (dim.tick() == 1) dim.submit(new Buy(dim.name()));
        });
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .objectives("gold")
            .shared(STOCK)
            .commands(Buy.class)
            .dimensionType("town", Shop::town)
            .dimension("north", "town")
            .dimension("south", "town")
            .build();
    try (Simulation simulation = Simulation.start(model)) {
      simulation.step(3);
      Snapshot world = simulation.snapshot();
      System.out.println("stock " + world.shared().get(STOCK));
      System.out.println(world.scores("gold").top(2));
    }
  }
}
