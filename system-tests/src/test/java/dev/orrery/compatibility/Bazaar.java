package dev.orrery.compatibility;

import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Stepper;
import dev.orrery.ValueField;
import dev.orrery.ValueMap;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Space;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/** A model of maps, decimals and times, in a space with an origin. Exhibits depend on all of it. */
final class Bazaar {
  private static final ContinuousSpace SQUARE =
      Space.continuous("square", 64, 64).startingAt(-32, -40.5).wrapping();
  private static final ValueField<Offer> OFFER = Field.ofValue("offer", Offer.class);
  private static final Kind STALL = Kind.of("stall", SQUARE, OFFER);

  enum Ware {
    TEA,
    ALE
  }

  record Lot(Ware ware, int count) {}

  record Offer(ValueMap<Lot, BigDecimal> prices, Instant since, Duration lasts) {}

  private Bazaar() {}

  static Model model() {
    return Model.builder()
        .kinds(STALL)
        .dimension(
            "town",
            d -> d.zones(SQUARE, 16, 4).onMessage(Offer.class, Bazaar::open).onTick(Bazaar::roam))
        .build();
  }

  static void play(Stepper world, Runnable save) {
    offer(world, "12.50");
    save.run();
    offer(world, "-1E+40");
    save.run();
    offer(world, "7".repeat(3000));
    // Its outcome waits until the ticks before it are on disk.
    world.execute(Commands.addTeam("traders"));
  }

  private static void offer(Stepper world, String digits) {
    BigDecimal price = new BigDecimal(digits);
    ValueMap<Lot, BigDecimal> prices =
        ValueMap.of(
            new Lot(Ware.TEA, 10),
            price,
            new Lot(Ware.TEA, 2),
            price.negate(),
            new Lot(Ware.ALE, 99),
            BigDecimal.ZERO);
    world.send("town", new Offer(prices, Instant.ofEpochSecond(-5, 7), Duration.ofMillis(1500)));
    world.step(3);
  }

  private static void open(Dimension dim, Offer offer) {
    Entity stall = dim.spawn(STALL);
    stall.set(OFFER, offer);
    SQUARE.moveToRandom(stall, dim.random("pitch"));
  }

  private static void roam(Dimension dim) {
    for (Entity stall : dim.all(STALL)) {
      SQUARE.moveBy(stall, -1.7, dim.random("roam").nextDouble(0, 3));
      Offer old = stall.get(OFFER);
      stall.set(OFFER, new Offer(old.prices, old.since.plus(old.lasts), old.lasts));
    }
  }
}
