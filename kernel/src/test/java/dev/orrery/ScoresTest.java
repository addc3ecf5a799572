package dev.orrery;

import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.script;
import static dev.orrery.Worlds.walker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScoresTest {
  private static final String KILLS = "kills";

  private static Model.Builder scored() {
    return model().objectives(KILLS);
  }

  @SafeVarargs
  private static Scores afterTicks(Consumer<Dimension>... ticks) {
    return after(scored().dimension("a", d -> d.onTick(script(ticks))), ticks.length).scores(KILLS);
  }

  @Test
  void dimensionSeesItsOwnWritesAtOnceAndTheOthersInTheNextTick() {
    List<String> seen = new ArrayList<>();
    Consumer<Dimension> look = dim -> seen.add(dim.name() + dim.scores(KILLS).get("x"));
    Model.Builder model =
        scored()
            .dimension(
                "a",
                d ->
                    d.onTick(
                            script(
                                dim -> {
                                  dim.scores(KILLS).add("x", 1);
                                  walker(dim, 0).teleportTo("b");
                                }))
                        .onTick(look))
            .dimension(
                "b",
                d ->
                    d.onTick(script(dim -> dim.scores(KILLS).add("x", 10)))
                        .onTick(look)
                        .onArrival(
                            (dim, walker) -> {
                              dim.scores(KILLS).add("x", 100);
                              look.accept(dim);
                            }));

    after(model, 2);

    assertThat(seen).containsExactly("a1", "b10", "b110", "a111", "b111");
  }

  @Test
  void writesAreAppliedByPhaseAndThenByOrdinal() {
    Model.Builder model =
        scored()
            .dimension(
                "a",
                d ->
                    d.onTick(dim -> dim.scores(KILLS).add("x", 5))
                        .onArrival((dim, walker) -> dim.scores(KILLS).add("x", 1)))
            .dimension(
                "b",
                d ->
                    d.onTick(
                        dim -> {
                          dim.scores(KILLS).set("x", 40);
                          walker(dim, 0).teleportTo("a");
                        }));

    assertThat(after(model, 1).scores(KILLS).get("x")).isEqualTo(41);
  }

  @Test
  void additionStopsAtTheEndsOfTheRange() {
    Scores scores =
        afterTicks(
            dim -> {
              dim.scores(KILLS).set("high", Long.MAX_VALUE - 1);
              dim.scores(KILLS).set("low", Long.MIN_VALUE + 1);
            },
            dim -> {
              dim.scores(KILLS).add("high", 5);
              dim.scores(KILLS).add("high", -1);
              dim.scores(KILLS).add("low", Long.MIN_VALUE);
            });

    assertThat(scores.get("high")).isEqualTo(Long.MAX_VALUE - 1);
    assertThat(scores.get("low")).isEqualTo(Long.MIN_VALUE);
  }

  @Test
  void anyRunOfWritesEqualsThoseWritesOneByOne() {
    long seed = 3;
    Random random = new Random(seed);
    Map<String, Long> expected = new HashMap<>();
    Consumer<Dimension> write =
        dim ->
            IntStream.range(0, 60).forEach(i -> writeAtRandom(random, dim.scores(KILLS), expected));
    LocalSimulation world =
        LocalSimulation.start(
            scored()
                .dimensionType("t", d -> d.onTick(write))
                .dimension("a", "t")
                .dimension("b", "t")
                .build());

    for (int tick = 1; tick <= 500; tick++) {
      assertThat(after(world, 1).scores(KILLS).top(99))
          .as("seed %s, tick %s", seed, tick)
          .containsExactlyInAnyOrderElementsOf(
              expected.entrySet().stream()
                  .map(e -> new Scores.Entry(e.getKey(), e.getValue()))
                  .toList());
    }
  }

  private static void writeAtRandom(Random random, Scores scores, Map<String, Long> expected) {
    String holder = "h" + random.nextInt(20);
    long[] near = {0, Long.MAX_VALUE - 5, Long.MIN_VALUE + 5, random.nextLong() / 2};
    long operand = near[random.nextInt(near.length)] + random.nextInt(-5, 6);
    int choice = random.nextInt(20);
    if (choice == 0) {
      scores.reset(holder);
      expected.remove(holder);
    } else if (choice == 1) {
      scores.set(holder, operand);
      expected.put(holder, operand);
    } else if (choice < 6) {
      scores.min(holder, operand);
      expected.merge(holder, operand, Math::min);
    } else if (choice < 10) {
      scores.max(holder, operand);
      expected.merge(holder, operand, Math::max);
    } else {
      scores.add(holder, operand);
      expected.merge(
          holder,
          operand,
          (a, b) ->
              BigInteger.valueOf(a)
                  .add(BigInteger.valueOf(b))
                  .min(BigInteger.valueOf(Long.MAX_VALUE))
                  .max(BigInteger.valueOf(Long.MIN_VALUE))
                  .longValue());
    }
  }

  @Test
  void holdersThatShareOneHashCodeKeepTheirOwnScores() {
    List<String> holders =
        IntStream.range(0, 1 << 12)
            .mapToObj(
                n -> Integer.toBinaryString(n + (1 << 12)).replace("0", "Aa").replace("1", "BB"))
            .toList();
    Consumer<Dimension> addAll =
        dim ->
            IntStream.range(0, holders.size())
                .forEach(n -> dim.scores(KILLS).add(holders.get(n), n));

    Scores scores =
        afterTicks(
            addAll, addAll, dim -> holders.subList(0, 100).forEach(dim.scores(KILLS)::reset));

    assertThat(holders).extracting(String::hashCode).containsOnly(holders.get(0).hashCode());
    assertThat(IntStream.range(0, holders.size()))
        .allMatch(n -> scores.get(holders.get(n)) == (n < 100 ? 0 : 2L * n));
  }

  @Test
  void rankingsBreakTiesByNameAndEqualScoresShareARank() {
    Scores scores =
        afterTicks(dim -> Map.of("d", 5, "b", 9, "a", 5, "c", -1).forEach(dim.scores(KILLS)::set));

    assertThat(scores.top(2)).containsExactly(new Scores.Entry("b", 9), new Scores.Entry("a", 5));
    assertThat(scores.bottom(2)).extracting(Scores.Entry::holder).containsExactly("c", "a");
    assertThat(scores.top(Integer.MAX_VALUE)).hasSize(4);
    assertThat(scores.top(0)).isEmpty();
    assertThat(Stream.of("b", "a", "d", "c", "nobody").map(scores::rank))
        .containsExactly(1, 2, 2, 4, 0);
  }

  @Test
  void holderIsInOneTeamAndATeamHasATotal() {
    LocalSimulation world = LocalSimulation.start(scored().build());
    Stream.of(
            Commands.addTeam("red"),
            Commands.addTeam("blue"),
            Commands.joinTeam("red", "b"),
            Commands.joinTeam("red", "a"),
            Commands.joinTeam("red", "c"),
            Commands.joinTeam("blue", "c"),
            Commands.setScore(KILLS, "a", 3),
            Commands.addScore(KILLS, "b", 4),
            Commands.setScore(KILLS, "c", 50))
        .forEach(world::execute);
    Snapshot before = world.snapshot();

    world.execute(Commands.removeTeam("blue"));

    assertThat(before.teams().names()).containsExactly("blue", "red");
    assertThat(before.teams().members("red")).containsExactly("a", "b");
    assertThat(before.scores(KILLS).teamTotal("red")).isEqualTo(7);
    assertThat(before.teams().teamOf("c")).contains("blue");
    assertThat(world.snapshot().teams().teamOf("c")).isEmpty();
    assertThat(world.snapshot().scores(KILLS).get("c")).isEqualTo(50);
    assertThat(world.execute(Commands.leaveTeam("a"))).isTrue();
    assertThat(world.execute(Commands.leaveTeam("a"))).isFalse();
  }

  @Test
  void unknownObjectiveOrTeamOrBadHolderIsNamedAndChangesNothing() {
    LocalSimulation world = LocalSimulation.start(scored().build());
    String hash = world.snapshot().stateHash();

    Map.of(
            Commands.addScore("kils", "a", 1),
                "there is no objective \"kils\"; there are \"kills\"",
            Commands.addObjective(KILLS), "there is already an objective \"kills\"",
            Commands.joinTeam("red", "a"), "there is no team \"red\"; there are none",
            Commands.addScore(KILLS, " ", 1), "the name of a score holder is blank")
        .forEach(
            (command, message) ->
                assertThatThrownBy(() -> world.execute(command)).hasMessageStartingWith(message));

    assertThat(world.snapshot().stateHash()).isEqualTo(hash);
  }

  @Test
  void snapshotKeepsItsScoresAndRefusesWrites() {
    LocalSimulation world =
        LocalSimulation.start(
            scored().dimension("a", d -> d.onTick(dim -> dim.scores(KILLS).add("x", 1))).build());
    Snapshot first = after(world, 1);

    Snapshot fork = after(LocalSimulation.start(first), 4);

    assertThat(after(world, 4).stateHash()).isEqualTo(fork.stateHash());
    assertThat(List.of(first, fork))
        .extracting(s -> s.scores(KILLS).get("x"))
        .containsExactly(1L, 5L);
    assertThatThrownBy(() -> first.scores(KILLS).add("x", 1))
        .hasMessageContaining("can only be read");
  }

  @Test
  void hashCoversScoresButNotTheOrderInWhichHoldersCame() {
    Function<List<String>, String> hashOf =
        holders -> {
          LocalSimulation world = LocalSimulation.start(scored().build());
          holders.forEach(holder -> world.execute(Commands.addScore(KILLS, holder, 1)));
          return world.snapshot().stateHash();
        };

    assertThat(hashOf.apply(List.of("a", "b")))
        .isEqualTo(hashOf.apply(List.of("b", "a")))
        .isNotEqualTo(hashOf.apply(List.of("a", "b", "b")));
  }
}
