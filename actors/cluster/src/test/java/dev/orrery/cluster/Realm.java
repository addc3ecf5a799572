package dev.orrery.cluster;

import dev.orrery.Admission;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.ValueField;
import dev.orrery.ValueType;
import dev.orrery.World;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaJob;
import dev.orrery.lua.LuaSource;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A model with something of all that crosses nodes. A JVM can be set to die at any point of it. */
final class Realm {
  static final int DIMENSIONS = 6;
  static final LongField GOLD = Field.ofLong("gold");
  static final ValueField<byte[]> CARGO =
      Field.ofValue(
          "cargo", ValueType.coded(byte[].class, byte[].class, bytes -> bytes, bytes -> bytes));
  static final Kind PEDLAR = Kind.of("pedlar", GOLD, CARGO);
  static final LongField TAKINGS = Field.ofLong("takings");
  static final LongField TREASURY = Field.ofLong("treasury");

  private static final ValueField<Seal> SEAL = Field.ofValue("seal", Seal.class);
  private static final ValueField<GreatSeal> GREAT_SEAL =
      Field.ofValue("great-seal", GreatSeal.class);

  /** Where this JVM is to die, if anywhere. */
  static volatile String deathPoint = "";

  /** Whether a stop hook has run since that was set. */
  static volatile boolean hasStopped;

  record Toll(long amount) {}

  record Gift(long amount) {}

  record Sale(String dimension, long amount) {}

  /** Saves read these, so they can strike in the middle of one. */
  record Seal(long tick) {
    @Override
    public long tick() {
      passWhileSaving("share");
      if (hasStopped && !isSaving()) {
        pass("after-the-final-save");
      }
      return tick;
    }
  }

  record GreatSeal(long tick) {
    @Override
    public long tick() {
      passWhileSaving("manifest");
      return tick;
    }
  }

  record Appraise(long seed) implements LuaJob<Long> {
    @Override
    public String function() {
      return "appraise";
    }
  }

  /** Takes half of a dimension's takings. */
  record Collect(String dimension) implements Command.InDimension<Long> {
    @Override
    public Long runIn(Dimension at) {
      pass("errand");
      long half = at.variables().get(TAKINGS) / 2 + at.random("tip").nextInt(3);
      at.variables().add(TAKINGS, -half);
      return half;
    }
  }

  /** Collects from each dimension, and answers the treasury. */
  record Tax(long fee) implements Command<Long> {
    @Override
    public Long run(World world) {
      world.shared().add(TREASURY, fee);
      for (String name : world.dimensionNames()) {
        world.shared().add(TREASURY, world.run(new Collect(name)));
        pass("command");
      }
      world.shared().set(GREAT_SEAL, new GreatSeal(world.tick()));
      return world.shared().get(TREASURY);
    }
  }

  /** Has pedlars with some cargo leave for another dimension as the next tick starts. */
  record Caravan(int pedlars, int cargoBytes, String destination) {}

  private Realm() {}

  static Model model() {
    return builder().build();
  }

  static Model.Builder builder() {
    Model.Builder model =
        Model.builder()
            .kinds(PEDLAR)
            .addressable(PEDLAR)
            .shared(TREASURY, GREAT_SEAL)
            .objectives("sales")
            .commands(Tax.class, Collect.class)
            .events(Sale.class)
            .onEntityMessage(Gift.class, (at, pedlar, gift) -> pedlar.add(GOLD, gift.amount()))
            .dimensionType("town", Realm::describeTown);
    new AsyncEngine()
        .function(
            "weigh",
            arguments -> {
              pass("job");
              return 3;
            })
        .preload(
            LuaSource.of(
                "appraise.lua", "function appraise(job) return job.seed % 97 * weigh() end"))
        .addTo(model);
    IntStream.range(0, DIMENSIONS).forEach(number -> model.dimension("town-" + number, "town"));
    return model;
  }

  private static void describeTown(DimensionBuilder town) {
    town.variables(TAKINGS, SEAL)
        .onCreate(at -> IntStream.range(0, 30).forEach(gold -> at.spawn(PEDLAR).set(GOLD, gold)))
        // A recovery or a move that ran these again for good would show in the hash.
        .onStart(
            at -> {
              pass("start");
              at.variables().add(TAKINGS, 1000);
            })
        .onStop(
            at -> {
              at.variables().add(TAKINGS, 77);
              hasStopped = true;
            })
        .onTick(Realm::trade)
        .onMessage(Toll.class, (at, toll) -> at.variables().add(TAKINGS, toll.amount()))
        .onMessage(Caravan.class, Realm::sendOff)
        .onJob(Appraise.class, (at, job, outcome) -> at.variables().add(TAKINGS, outcome.result()))
        .onOutcome(
            Tax.class, (at, tax, outcome) -> at.variables().add(TAKINGS, outcome.result() % 7))
        .admit(
            (at, pedlar, from) ->
                pedlar.get(GOLD) % 4 == 3 ? Admission.refuse("too rich") : Admission.ADMIT)
        .onArrival(
            (at, pedlar) -> {
              pass("arrive");
              at.scores("sales").add(at.name(), 1);
            })
        .onReturn(
            (at, pedlar, refusal) -> {
              pass("return");
              pedlar.add(GOLD, 1);
            });
  }

  private static void trade(Dimension at) {
    pass("tick");
    if (hasStopped) {
      pass("replay");
    }
    RandomStream random = at.random("trade");
    List<String> towns = at.dimensionNames();
    for (Entity pedlar : at.all(PEDLAR)) {
      if (pedlar.get(GOLD) >= 0 && random.nextInt(4) == 0) {
        pedlar.add(GOLD, random.nextInt(5) + at.scores("sales").get(at.name()) % 2);
        pedlar.teleportTo(towns.get(random.nextInt(towns.size())));
      }
    }
    at.send(towns.get(random.nextInt(towns.size())), new Toll(at.shared().get(TREASURY) % 5));
    at.startJob(2, new Appraise(random.nextInt(1000)));
    at.emit(new Sale(at.name(), at.variables().get(TAKINGS)));
    at.variables().set(SEAL, new Seal(at.tick()));
    if (random.nextInt(6) == 0) {
      at.submit(new Tax(0));
    }
  }

  /** They are in debt, so that they are let in, and trade no more. */
  private static void sendOff(Dimension at, Caravan caravan) {
    for (int i = 0; i < caravan.pedlars(); i++) {
      Entity pedlar = at.spawn(PEDLAR);
      pedlar.set(GOLD, -4L * (i + 1));
      if (caravan.cargoBytes() > 0) {
        byte[] cargo = new byte[caravan.cargoBytes()];
        new SplittableRandom(i).nextBytes(cargo);
        pedlar.set(CARGO, cargo);
      }
      pedlar.teleportTo(caravan.destination());
    }
  }

  private static void passWhileSaving(String point) {
    if (isSaving()) {
      pass(point);
    }
  }

  private static boolean isSaving() {
    return Thread.currentThread().getName().equals("orrery-save");
  }

  private static void pass(String point) {
    if (point.equals(deathPoint)) {
      Runtime.getRuntime().halt(137);
    }
  }
}
