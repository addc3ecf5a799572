package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.run;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoopsTest {
  @ParameterizedTest
  @ValueSource(ints = {1000, 40_000})
  void loopThatRemovesAndSpawnsVisitsEachSurvivorOnceAndNothingElse(int count) {
    SplittableRandom random = new SplittableRandom(count);
    Set<Integer> removed = new HashSet<>();
    List<Integer> visited = new ArrayList<>();
    DimensionView home =
        run(
            dim -> {
              List<Entity> all = walkers(dim, count);
              for (Entity e : dim.all(WALKER)) {
                int n = e.get(N);
                assertThat(removed.contains(n)).isFalse();
                visited.add(n);
                int victim = random.nextBoolean() ? n : random.nextInt(count);
                if (random.nextInt(3) == 0 && removed.add(victim)) {
                  all.get(victim).remove();
                  walker(dim, count + victim);
                }
              }
            });

    List<Integer> survivors =
        IntStream.range(0, count).boxed().filter(n -> !removed.contains(n)).toList();
    assertThat(visited).doesNotHaveDuplicates().isSorted().allMatch(n -> n < count);
    assertThat(new HashSet<>(visited).containsAll(survivors)).isTrue();
    assertThat(numbers(home).stream().sorted().toList())
        .isEqualTo(
            IntStream.range(0, count)
                .map(n -> removed.contains(n) ? count + n : n)
                .sorted()
                .boxed()
                .toList());
  }

  @Test
  void gapsAreFilledByTheLastEntitiesWhenTheHookReturns() {
    DimensionView home =
        run(
            dim -> {
              List<Entity> all = walkers(dim, 6);
              all.get(2).remove();
              all.get(0).remove();
              assertThat(numbers(dim)).containsExactly(1, 3, 4, 5);
            });

    assertThat(numbers(home)).containsExactly(4, 1, 5, 3);
  }

  @Test
  void queryByFieldsSpansKindsInTheModelsOrder() {
    run(
        dim -> {
          dim.spawn(ROCK).set(N, 1);
          walker(dim, 2);
          assertThat(numbers(dim.all(Query.having(N)))).containsExactly(2, 1);
          assertThat(numbers(dim.all(Query.having(N, X)))).containsExactly(2);
          assertThat(dim.count(Query.EVERYTHING)).isEqualTo(2);
        });
  }

  @Test
  void entityThatChangesToALaterKindIsNotVisitedTwice() {
    List<Integer> visited = new ArrayList<>();
    run(
        dim -> {
          walkers(dim, 3);
          dim.spawn(ROCK).set(N, 9);
          for (Entity e : dim.all(Query.having(N))) {
            visited.add(e.get(N));
            e.changeKind(ROCK);
          }
        });

    assertThat(visited).containsExactly(0, 1, 2, 9);
  }

  @Test
  void streamsAndRemoveIfMayRemoveAsTheyGo() {
    DimensionView home =
        run(
            dim -> {
              List<Entity> all = walkers(dim, 6);
              assertThat(
                      dim.all(WALKER).stream().peek(e -> all.get(e.get(N) + 1).remove()).toList())
                  .hasSize(3);
              dim.all(WALKER).removeIf(e -> e.get(N) == 2);
            });

    assertThat(numbers(home)).containsExactlyInAnyOrder(0, 4);
  }

  @Test
  void removedEntityFailsByNameAndStillTellsItsId() {
    run(
        dim -> {
          Entity e = walker(dim, 0);
          e.remove();
          assertThat(e.isAlive()).isFalse();
          assertThat(dim.find(e.id())).isEmpty();
          assertThatThrownBy(() -> e.get(N))
              .hasMessage("walker 0:1 was removed from \"home\" in tick 1");
          assertThatThrownBy(() -> walker(dim, 1).set(TARGET, e))
              .hasMessageContaining("0:1 was removed");
        });
  }

  @Test
  void whatIsKeptPastItsHookFailsAndNeverMeansAnotherEntity() {
    List<Runnable> uses = new ArrayList<>();
    DimensionView home =
        run(
            dim -> {
              Entity first = walkers(dim, 2).get(0);
              List<String> bag = first.get(BAG);
              Iterator<Entity> loop = dim.all(WALKER).iterator();
              RandomStream random = dim.random("r");
              Fields variables = dim.variables();
              first.remove();
              uses.addAll(
                  List.of(
                      () -> first.set(N, 5),
                      first::id,
                      first::remove,
                      () -> bag.add("x"),
                      loop::hasNext,
                      random::nextLong,
                      () -> variables.has(N),
                      () -> dim.spawn(ROCK),
                      () -> dim.all(ROCK)));
            },
            dim ->
                uses.forEach(
                    use ->
                        assertThatThrownBy(use::run)
                            .isInstanceOf(IllegalStateException.class)
                            .hasMessageContaining(
                                "belongs to onTick of dimension \"home\" in tick 1")));

    assertThat(numbers(home)).containsExactly(1);
  }

  @Test
  void indexOfIdsFollowsEveryMove() {
    List<EntityId> ids = new ArrayList<>();
    run(
        dim -> {
          assertThat(dim.find(new EntityId(0))).isEmpty();
          walkers(dim, 20_000).forEach(e -> ids.add(e.id()));
          dim.all(WALKER).removeIf(e -> e.get(N) % 3 == 0);
        },
        dim ->
            IntStream.range(0, 20_000)
                .forEach(
                    n ->
                        assertThat(dim.find(ids.get(n)).map(e -> e.get(N)))
                            .isEqualTo(Optional.of(n).filter(k -> k % 3 != 0))));
  }

  @Test
  void parallelStreamStaysOnTheHooksThread() {
    run(
        dim -> {
          walkers(dim, 10_000);
          assertThat(dim.all(WALKER).parallelStream().mapToInt(e -> e.add(N, 1)).max())
              .hasValue(10_000);
          assertThat(dim.all(WALKER).stream().parallel().mapToInt(e -> e.get(N)).min()).hasValue(1);
        });
  }
}
