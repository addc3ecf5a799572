package dev.orrery.outbox;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Model;
import dev.orrery.Stepper;
import dev.orrery.World;
import java.util.List;
import java.util.function.Consumer;

/** Two shops, each of which numbers its sales, so that any that is lost or doubled shows. */
final class Shops {
  static final String BILLING = "billing";
  static final List<String> NAMES = List.of("east", "west");
  static final IntField SOLD = Field.ofInt("sold");

  record Sale(String shop, int number) {}

  record Buy(boolean isRefused) {}

  record BuyIn(String dimension) implements Command.InDimension<Integer> {
    @Override
    public Integer runIn(Dimension dim) {
      return sell(dim);
    }
  }

  record Gift(int number) implements Command<Void> {
    @Override
    public Void run(World world) {
      world.emit(new Sale("gifts", number));
      return null;
    }
  }

  private Shops() {}

  static int sell(Dimension dim) {
    int number = dim.variables().get(SOLD) + 1;
    dim.emit(new Sale(dim.name(), number));
    dim.variables().set(SOLD, number);
    return number;
  }

  static void sellIfThereIsRoom(Dimension dim) {
    try {
      sell(dim);
    } catch (IllegalStateException full) {
      // Then the state depends on how full the outbox is, which a replay must get right.
    }
  }

  static Model model(int limit, Consumer<DimensionBuilder> more) {
    return Model.builder()
        .outbox(BILLING, limit, Sale.class)
        .commands(BuyIn.class, Gift.class)
        .dimensionType("shop", d -> more.accept(d.variables(SOLD).onMessage(Buy.class, Shops::buy)))
        .dimension("east", "shop")
        .dimension("west", "shop")
        .build();
  }

  static Model model(int limit) {
    return model(limit, d -> {});
  }

  static int sold(Stepper world, String shop) {
    return world.read(view -> view.dimension(shop).variables().get(SOLD));
  }

  private static void buy(Dimension dim, Buy buy) {
    sell(dim);
    if (buy.isRefused()) {
      throw new IllegalStateException("refused");
    }
  }
}
