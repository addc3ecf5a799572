package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.FRIENDS;
import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.ROLES;
import static dev.orrery.Worlds.STOCK;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Worlds.Note;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StateHashTest {
  private static String hashAfter(BiConsumer<Dimension, List<Entity>> change) {
    Model.Builder model =
        model()
            .onEntityTimer(Note.class, (dim, e, note) -> {})
            .dimension(
                "a",
                d ->
                    d.variables(N)
                        .onMessage(Note.class, (dim, note) -> {})
                        .onTimer(Note.class, (dim, note) -> {})
                        .onCreate(dim -> change.accept(dim, walkers(dim, 3))));
    return after(model, 0).stateHash();
  }

  @Test
  void everythingThatCanAffectTheFutureChangesIt() {
    Note x = new Note("x");
    Note y = new Note("y");
    List<BiConsumer<Dimension, List<Entity>>> changes =
        List.of(
            (dim, e) -> {},
            (dim, e) -> e.get(0).set(X, 1),
            (dim, e) -> e.get(0).set(X, -0.0),
            (dim, e) -> e.get(1).set(X, 1),
            (dim, e) -> e.get(0).set(TARGET, e.get(1)),
            (dim, e) -> e.get(0).set(TARGET, e.get(2)),
            (dim, e) -> e.get(0).get(BAG).addAll(List.of("a", "b")),
            (dim, e) -> e.get(0).get(BAG).addAll(List.of("b", "a")),
            (dim, e) -> e.get(0).get(BAG).add("ab"),
            (dim, e) -> List.of("a", "b").forEach(key -> e.get(0).get(STOCK).put(key, 1)),
            (dim, e) -> List.of("b", "a").forEach(key -> e.get(0).get(STOCK).put(key, 1)),
            (dim, e) -> e.get(0).get(FRIENDS).add(e.get(1)),
            (dim, e) -> e.get(0).get(FRIENDS).add(null),
            (dim, e) -> e.get(0).get(ROLES).put("a", e.get(1)),
            (dim, e) -> List.of(1, 2).forEach(n -> e.get(n).attachTo(e.get(0))),
            (dim, e) -> List.of(2, 1).forEach(n -> e.get(n).attachTo(e.get(0))),
            (dim, e) -> e.get(2).changeKind(ROCK),
            (dim, e) -> dim.spawn(ROCK).remove(),
            (dim, e) -> dim.variables().set(N, 1),
            (dim, e) -> dim.send("a", x),
            (dim, e) -> List.of(x, y).forEach(note -> dim.send("a", note)),
            (dim, e) -> List.of(y, x).forEach(note -> dim.send("a", note)),
            (dim, e) -> dim.setTimer(1, x),
            (dim, e) -> dim.setTimer(1, y),
            (dim, e) -> dim.setTimer(2, x),
            (dim, e) -> dim.cancelTimer(dim.setTimer(1, x)),
            (dim, e) -> e.get(0).setTimer(1, x),
            (dim, e) -> e.get(1).setTimer(1, x),
            (dim, e) -> e.get(0).teleportTo("a"),
            (dim, e) -> e.get(0).teleportTo("b"),
            (dim, e) -> List.of(0, 1).forEach(n -> e.get(n).teleportTo("a")),
            (dim, e) -> List.of(1, 0).forEach(n -> e.get(n).teleportTo("a")));

    assertThat(changes.stream().map(StateHashTest::hashAfter)).doesNotHaveDuplicates();
  }

  @Test
  void tickSeedAndQuarantineChangeIt() {
    Function<Boolean, Model> model =
        fails -> model().dimension("a", d -> d.onTick(dim -> assertThat(fails).isFalse())).build();
    Snapshot start = LocalSimulation.start(model.apply(false)).snapshot();

    assertThat(
            Stream.of(
                    start,
                    start.withSeed(2),
                    after(LocalSimulation.start(start), 1),
                    after(LocalSimulation.start(model.apply(true), 1, FailurePolicy.QUARANTINE), 1))
                .map(Snapshot::stateHash))
        .doesNotHaveDuplicates();
  }

  @Test
  void layoutDoesNotChangeIt() {
    String direct =
        hashAfter(
            (dim, e) -> {
              e.get(0).set(TARGET, e.get(1));
              e.get(0).set(X, Double.NaN);
              IntStream.range(0, 20_000).forEach(n -> dim.spawn(ROCK).remove());
            });
    String roundabout =
        hashAfter(
            (dim, e) -> {
              List<Entity> extras = walkers(dim, 20_000);
              extras.forEach(extra -> e.get(2).set(TARGET, extra));
              extras.forEach(Entity::remove);
              e.get(0).set(TARGET, e.get(1));
              e.get(0).set(X, Double.longBitsToDouble(0xfff8000000000001L));
              e.get(1).get(BAG).add("gone");
              e.get(1).get(BAG).clear();
            });

    assertThat(roundabout).isEqualTo(direct);
  }
}
