package dev.orrery.disk;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.WorldView;
import dev.orrery.persistence.Saves;
import java.util.List;
import java.util.stream.IntStream;

/** A model whose pages change only when asked, and which keeps a receipt for each input. */
final class Worlds {
  static final String NO_WORLD = "no world";

  private static final IntField NUMBER = Field.ofInt("number");
  private static final Kind RECEIPT = Kind.of("receipt", NUMBER);
  private static final Kind WALKER = Kind.of("walker", NUMBER);
  private static final LongField[] NOISE =
      IntStream.range(0, 16).mapToObj(i -> Field.ofLong("noise" + i)).toArray(LongField[]::new);
  private static final Kind ROCK = Kind.of("rock", NOISE);

  static final Model MODEL =
      Model.builder()
          .kinds(RECEIPT, WALKER, ROCK)
          .commands(Order.class, Scramble.class)
          .dimensionType(
              "place",
              d ->
                  d.onCreate(dim -> dim.spawn(WALKER))
                      .onTick(Worlds::walk)
                      .onMessage(Letter.class, (dim, letter) -> receive(dim, letter.number)))
          .dimension("a", "place")
          .dimension("b", "place")
          .dimension("c", "place")
          .dimension("d", "place")
          .build();

  private Worlds() {}

  record Letter(int number) {}

  record Order(String dimension, int number) implements Command.InDimension<Integer> {
    @Override
    public Integer runIn(Dimension dim) {
      receive(dim, number);
      return number;
    }
  }

  /** Fills a dimension's rocks with new noise, which does not compress. */
  record Scramble(String dimension, int rocks, int fields) implements Command.InDimension<Integer> {
    @Override
    public Integer runIn(Dimension dim) {
      while (dim.count(ROCK) < rocks) {
        dim.spawn(ROCK);
      }
      RandomStream random = dim.random("noise");
      for (Entity rock : dim.all(ROCK)) {
        for (int i = 0; i < fields; i++) {
          rock.set(NOISE[i], random.nextLong());
        }
      }
      return rocks;
    }
  }

  /** Changes the dimensions with those letters, and ticks. */
  static void change(Stepper world, String dimensions) {
    dimensions
        .chars()
        .forEach(name -> world.execute(new Scramble(Character.toString(name), 70, 8)));
    world.step();
  }

  static List<Integer> receipts(WorldView world) {
    return world.dimensions().stream()
        .flatMap(dim -> dim.all(RECEIPT).stream())
        .map(receipt -> receipt.get(NUMBER))
        .sorted()
        .toList();
  }

  /** The hash of the world that a store opens at, once all its saves have been verified. */
  static String verifiedHash(Saves saves) {
    saves.numbers().forEach(saves::verify);
    return saves.loadNewest(MODEL).map(Snapshot::stateHash).orElse(NO_WORLD);
  }

  private static void receive(Dimension dim, int number) {
    dim.spawn(RECEIPT).set(NUMBER, number);
  }

  private static void walk(Dimension dim) {
    for (Entity walker : dim.all(WALKER)) {
      walker.add(NUMBER, dim.random("walk").nextInt(100));
      walker.teleportTo(dim.name().equals("a") ? "b" : "a");
    }
  }
}
