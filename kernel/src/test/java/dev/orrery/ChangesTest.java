package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.STOCK;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.home;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChangesTest {
  private static final Storage<Integer> OWN = Storage.of("own", Integer.class);
  private static final Storage<Integer> COMMON = Storage.of("common", Integer.class);

  private final LocalSimulation world =
      LocalSimulation.start(
          model()
              .shared(N, X)
              .objectives("o", "p")
              .sharedStorage(COMMON)
              .dimension(
                  "a",
                  d ->
                      d.variables(N, BAG)
                          .storages(OWN)
                          .onCreate(
                              dim -> {
                                List<Entity> all = walkers(dim, 40_000);
                                all.get(8).attachTo(all.get(9));
                                all.get(5).get(BAG).add("coin");
                                Stream.of("x", "y", "z")
                                    .forEach(key -> dim.scores("o").set(key, 1));
                              }))
              .dimension("b", d -> {})
              .build());

  private Changes changesBy(BiConsumer<LocalWorld, Consumer<Consumer<Dimension>>> change) {
    Snapshot before = world.snapshot();
    world.executeLocal(
        w -> {
          change.accept(
              w,
              work ->
                  w.in(
                      "a",
                      dim -> {
                        work.accept(dim);
                        return null;
                      }));
          return null;
        });
    return world.snapshot().changesSince(before);
  }

  private static List<String> describe(List<Changes.EntityChange> changes) {
    return changes.stream()
        .map(
            c ->
                c.before() == null
                    ? "+" + c.after().get(N)
                    : c.after() == null
                        ? "-" + c.before().get(N)
                        : c.before().get(N) + "" + c.fields().stream().map(Field::name).toList())
        .toList();
  }

  @Test
  void listsWhatIsNewGoneOrDifferentAndNotWhatOnlyMovedRows() {
    Changes changes =
        changesBy(
            (w, inA) ->
                inA.accept(
                    dim -> {
                      numbered(dim, 0).remove();
                      numbered(dim, 1).teleportTo("b");
                      numbered(dim, 2).changeKind(ROCK);
                      numbered(dim, 3).set(TARGET, numbered(dim, 4));
                      numbered(dim, 5).get(BAG).set(0, "coin");
                      numbered(dim, 6).attachTo(numbered(dim, 7));
                      numbered(dim, 8).detach();
                      numbered(dim, 20_000).get(STOCK).put("coin", 1);
                      numbered(dim, 39_999).set(X, 2);
                      walker(dim, -1);
                    }));

    assertThat(describe(changes.entities("a")))
        .containsExactly(
            "-0", "-1", "2[]", "3[target]", "6[]", "8[]", "20000[stock]", "39999[x]", "+-1");
    assertThat(describe(changes.entities("b"))).containsExactly("+1");
  }

  @Test
  void riderIsListedWhenANewMountTakesTheAddressOfItsOld() {
    Changes changes =
        changesBy(
            (w, inA) ->
                inA.accept(
                    dim -> {
                      numbered(dim, 9).remove();
                      numbered(dim, 8).attachTo(walker(dim, -1));
                    }));

    assertThat(describe(changes.entities("a"))).containsExactly("8[]", "-9", "+-1");
  }

  @Test
  void listsChangedScoresTeamsStoragesVariablesAndSharedValues() {
    Changes changes =
        changesBy(
            (w, inA) -> {
              inA.accept(dim -> dim.storage(OWN).put("k", dim.variables().add(N, 1)));
              w.scores("o").reset("x");
              w.scores("o").add("y", 1);
              w.scores("o").add("z", 0);
              w.addTeam("red");
              w.joinTeam("red", "z");
              w.shared().set(X, 1);
              w.storage(COMMON).put("c", 1);
            });

    assertThat(changes.scores()).isEqualTo(Map.of("o", List.of("x", "y")));
    assertThat(changes.teamMembers()).containsExactly("z");
    assertThat(changes.shared()).containsExactly(X);
    assertThat(changes.keys(COMMON)).containsExactly("c");
    assertThat(changes.keys("a", OWN)).containsExactly("k");
    assertThat(changes.variables("a")).containsExactly(N);
    assertThat(changes.entities("a")).isEmpty();
  }

  @Test
  void nameThatWasUsedAgainIsBothRemovedAndAdded() {
    Changes changes =
        changesBy(
            (w, inA) -> {
              w.removeDimension("a", Residents.discard());
              w.addDimension("a", "b");
              w.addDimension("c", "b");
            });

    assertThat(changes.removedDimensions()).containsExactly("a");
    assertThat(changes.addedDimensions()).containsExactly("a", "c");
    assertThat(changes.entities("a")).hasSize(40_000).allMatch(change -> change.after() == null);
    assertThatThrownBy(() -> changes.entities("d"))
        .hasMessageContaining("there is no dimension \"d\"");
  }

  @Test
  void referencesOfTwoForksAreComparedByWhomTheyMean() {
    Snapshot start = world.snapshot();
    IntFunction<Snapshot> aimingAt =
        target -> {
          LocalSimulation fork = LocalSimulation.start(start);
          fork.executeLocal(
              w ->
                  w.in(
                      "a",
                      dim -> {
                        numbered(dim, 0).set(TARGET, numbered(dim, target));
                        return null;
                      }));
          return fork.snapshot();
        };

    assertThat(describe(aimingAt.apply(1).changesSince(aimingAt.apply(2)).entities("a")))
        .containsExactly("0[target]");
  }

  @Test
  void snapshotOfAnotherModelIsRefused() {
    assertThatThrownBy(() -> world.snapshot().changesSince(home().snapshot()))
        .hasMessageContaining("two different Model");
  }
}
