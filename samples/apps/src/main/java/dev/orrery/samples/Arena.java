package dev.orrery.samples;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Scores;
import dev.orrery.Storage;
import dev.orrery.ValueField;
import dev.orrery.World;

/** Fighters earn gold in two pits, and spend it on potions from one shop that they all share. */
public final class Arena {
  public static final ValueField<String> NAME = Field.ofValue("name", String.class, "nobody");
  public static final IntField POTIONS = Field.ofInt("potions");
  public static final Kind FIGHTER = Kind.of("fighter", NAME, POTIONS);

  public static final IntField PRICE = Field.ofInt("price", 10);
  public static final IntField STOCK = Field.ofInt("stock", 3);
  public static final Storage<EntityTree> OFFLINE = Storage.of("offline", EntityTree.class);

  /** A player's input. */
  public record Strike(int damage) {}

  /** Tells the host of a sale. */
  public record Sold(String buyer, int price) {}

  /** What a pit is created with. */
  public record Prize(int goldForDamage) {}

  private static final IntField RATE = Field.ofInt("rate");

  private Arena() {}

  /** The model. */
  public static Model model() {
    return Model.builder()
        .kinds(FIGHTER)
        .objectives("gold")
        .shared(PRICE, STOCK)
        .sharedStorage(OFFLINE)
        .commands(Enter.class, Buy.class, GivePotion.class, LogOut.class, LogIn.class)
        .events(Sold.class)
        .addressable(FIGHTER)
        .onEntityMessage(Strike.class, Arena::strike)
        .dimensionType("pit", Arena::pit)
        .dimension("north", "pit", new Prize(1))
        .dimension("south", "pit", new Prize(1))
        .build();
  }

  static void pit(DimensionBuilder pit) {
    pit.variables(RATE)
        .onCreate(Prize.class, (dim, prize) -> dim.variables().set(RATE, prize.goldForDamage()))
        .onOutcome(Buy.class, Arena::afterShopping);
  }

  static void strike(Dimension dim, Entity fighter, Strike strike) {
    Scores gold = dim.scores("gold");
    gold.add(fighter.get(NAME), (long) strike.damage() * dim.variables().get(RATE));
    if (gold.get(fighter.get(NAME)) >= dim.shared().get(PRICE)) {
      dim.submit(new Buy(fighter.id(), fighter.get(NAME)));
    }
  }

  static void afterShopping(Dimension dim, Buy buy, Outcome<Integer> outcome) {
    if (!outcome.succeeded()) {
      dim.scores("gold").add(buy.name(), 1); // for their trouble
    }
  }

  /** Sells a potion, and answers how many the buyer then has. */
  public record Buy(EntityId buyer, String name) implements Command<Integer> {
    @Override
    public Integer run(World world) {
      int price = world.shared().get(PRICE);
      world.scores("gold").add(name, -price);
      if (world.shared().add(STOCK, -1) < 0 || world.scores("gold").get(name) < 0) {
        throw new IllegalStateException("no sale"); // undoes both
      }
      world.emit(new Sold(name, price));
      return world.run(new GivePotion(buyer));
    }
  }

  /** Gives a fighter a potion, wherever it is. */
  public record GivePotion(EntityId entity) implements Command.OnEntity<Integer> {
    @Override
    public Integer runOn(Dimension dim, Entity fighter) {
      return fighter.add(POTIONS, 1);
    }
  }

  /** Brings a new fighter into a pit. */
  public record Enter(String dimension, String name) implements Command.InDimension<EntityId> {
    @Override
    public EntityId runIn(Dimension dim) {
      Entity fighter = dim.spawn(FIGHTER);
      fighter.set(NAME, name);
      return fighter.id();
    }
  }

  /** Takes a fighter out of the world, and keeps it under its name. */
  public record LogOut(EntityId fighter) implements Command<String> {
    @Override
    public String run(World world) {
      EntityTree tree = world.takeOut(fighter);
      world.storage(OFFLINE).put(tree.root().get(NAME), tree);
      return tree.root().get(NAME);
    }
  }

  /** Puts a fighter that has logged out into a pit. */
  public record LogIn(String name, String pit) implements Command<EntityId> {
    @Override
    public EntityId run(World world) {
      EntityTree tree = world.storage(OFFLINE).remove(name);
      if (tree == null) {
        throw new IllegalArgumentException(name + " has not logged out");
      }
      world.putBack(tree, pit);
      return tree.root().id();
    }
  }
}
