package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.WorldView;
import dev.orrery.oracle.Dice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The host's moves for one seed, and the oracle's world at each place between them. */
final class Itinerary {
  final Shape shape;
  final List<Move> moves = new ArrayList<>();

  /** One more than there are moves: the first is the new world. */
  private final List<Picture> pictures = new ArrayList<>();

  /** By place, from the first run to get there. They cover ids, timers and random draws. */
  private final Map<Integer, String> hashes = new HashMap<>();

  sealed interface Move {}

  record Tick(List<Task> messages) implements Move {}

  record Execute(Task task, long result) implements Move {}

  record Resume(String dimension) implements Move {}

  Itinerary(long seed, Set<Use> uses) {
    shape = Shape.of(seed);
    Dice dice = new Dice(seed, 2);
    ZoneOracle oracle = new ZoneOracle(shape, uses);
    pictures.add(oracle.picture());
    for (int left = shape.crowd() > 0 ? 3 : 12 + dice.below(14); left > 0; left--) {
      Optional<String> failed = oracle.quarantined();
      if (failed.isPresent()) {
        oracle.resume(failed.get());
        moves.add(new Resume(failed.get()));
      } else if (dice.oneIn(4)) {
        Task task = anyTask(dice);
        moves.add(new Execute(task, oracle.execute(task)));
      } else {
        List<Task> messages =
            Stream.generate(() -> anyTask(dice)).limit(dice.below(5) / 2).toList();
        oracle.step(messages);
        moves.add(new Tick(messages));
      }
      pictures.add(oracle.picture());
    }
  }

  /** Holds a world to the oracle's after that many moves. */
  void check(WorldView view, int place, boolean withHash) {
    try {
      RealLand.pictureOf(view, shape).requireEqualTo(pictures.get(place));
      if (withHash) {
        String hash = view.stateHash();
        assertThat(hash).as("the hash").isEqualTo(hashes.computeIfAbsent(place, unused -> hash));
      }
    } catch (AssertionError e) {
      throw new AssertionError(
          "after " + moves.subList(Math.max(0, place - 1), place) + ": " + e.getMessage(), e);
    }
  }

  /** The last place up to a limit at which the oracle had that world, or -1. */
  int placeOf(WorldView view, int limit) {
    return pictures.subList(0, limit + 1).lastIndexOf(RealLand.pictureOf(view, shape));
  }

  private static Task anyTask(Dice dice) {
    return new Task(
        dice.oneIn(2) ? "east" : dice.among(Shape.DIMENSIONS), dice.anyLong(), dice.oneIn(2));
  }
}
