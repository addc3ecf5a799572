package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.STOCK;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedStateTest {
  private static final IntField LEVEL = Field.ofInt("level", 1);
  private static final ValueField<String> MOTD = Field.ofValue("motd", String.class, "hello");
  private static final Storage<Integer> MAPS = Storage.of("maps", Integer.class);
  private static final Storage<Integer> RAIDS = Storage.of("raids", Integer.class);

  @Test
  void sharedValueChangesForAllAtTheBoundary() {
    List<String> seen = new ArrayList<>();
    Consumer<Dimension> look = dim -> seen.add(dim.name() + dim.shared().get(LEVEL));

    after(
        model()
            .shared(LEVEL)
            .dimension(
                "a", d -> d.onTick(script(dim -> dim.submit(Commands.set(LEVEL, 2)))).onTick(look))
            .dimension("b", d -> d.onTick(look)),
        2);

    assertThat(seen).containsExactly("a1", "b1", "a2", "b2");
  }

  @Test
  void writingSharedStateInATickSaysToUseACommand() {
    List<Consumer<Dimension>> writes =
        List.of(
            dim -> dim.shared().set(LEVEL, 2),
            dim -> dim.shared().set(MOTD, "bye"),
            dim -> dim.shared().get(BAG).add("x"),
            dim -> dim.shared().get(STOCK).put("x", 1),
            dim -> dim.storage(MAPS).put("x", 1));

    for (Consumer<Dimension> write : writes) {
      Model.Builder model =
          model()
              .shared(LEVEL, MOTD, BAG, STOCK)
              .sharedStorage(MAPS)
              .dimension("a", d -> d.onTick(write));
      assertThatThrownBy(() -> after(model, 1))
          .hasMessageContaining(
              "cannot be changed by onTick of dimension \"a\" in tick 1; use a command");
    }
  }

  @Test
  void whatAHookGotOfSharedStateDiesWithIt() {
    List<Runnable> uses = new ArrayList<>();
    after(
        model()
            .shared(LEVEL)
            .objectives("o")
            .sharedStorage(MAPS)
            .dimension(
                "a",
                d ->
                    d.onTick(
                        dim -> {
                          Fields shared = dim.shared();
                          Scores scores = dim.scores("o");
                          Teams teams = dim.teams();
                          Map<String, Integer> maps = dim.storage(MAPS);
                          uses.addAll(
                              List.of(
                                  () -> shared.get(LEVEL),
                                  () -> scores.add("x", 1),
                                  () -> scores.get("x"),
                                  teams::names,
                                  maps::size,
                                  dim::objectives));
                        })),
        1);

    assertThat(uses)
        .hasSize(6)
        .allSatisfy(
            use ->
                assertThatThrownBy(use::run)
                    .hasMessageContaining("belongs to onTick of dimension \"a\""));
  }

  @Test
  void undeclaredOrWronglyTypedSharedValueIsNamed() {
    LocalSimulation world = LocalSimulation.start(model().shared(LEVEL, MOTD).build());

    assertThatThrownBy(() -> world.execute(Commands.set(Field.ofInt("levle"), 2)))
        .hasMessage("the model has no shared value \"levle\"; it has \"level\", \"motd\"");
    assertThatThrownBy(() -> world.execute(Commands.set(Field.ofValue("motd", Integer.class), 2)))
        .hasMessageContaining("declared differently");
    assertThatThrownBy(() -> world.execute(Commands.put(MAPS, "x", 1)))
        .hasMessageContaining("storage \"maps\" is not declared");
    assertThatThrownBy(() -> Commands.set(MOTD, null))
        .hasMessageContaining("takes a java.lang.String, not null");
    assertThatThrownBy(() -> model().shared(TARGET)).hasMessageContaining("cannot hold references");
    assertThat(world.snapshot().shared().get(MOTD)).isEqualTo("hello");
  }

  @Test
  void readyMadeCommandSetsEachTypeOfSharedValue() {
    BooleanField flag = Field.ofBoolean("flag");
    LongField big = Field.ofLong("big");
    FloatField small = Field.ofFloat("small");
    ValueField<Date> date =
        Field.ofValue("date", ValueType.coded(Date.class, Long.class, Date::getTime, Date::new));
    LocalSimulation world =
        LocalSimulation.start(model().shared(flag, big, small, X, date).build());
    Date given = new Date(7);
    Command<Void> setDate = Commands.set(date, given);
    given.setTime(8);

    Stream.of(
            Commands.set(flag, true),
            Commands.set(big, 2),
            Commands.set(small, 3),
            Commands.set(X, 4),
            setDate)
        .forEach(world::execute);

    Fields shared = world.snapshot().shared();
    assertThat(
            List.of(
                shared.get(flag),
                shared.get(big),
                shared.get(small),
                shared.get(X),
                shared.get(date)))
        .isEqualTo(List.of(true, 2L, 3f, 4.0, new Date(7)));
  }

  @Test
  void eachDimensionHasItsOwnStorageWhoseKeysComeSorted() {
    Snapshot end =
        after(
            model()
                .dimensionType(
                    "t",
                    d ->
                        d.storages(RAIDS)
                            .onTick(
                                dim -> {
                                  Map<String, Integer> raids = dim.storage(RAIDS);
                                  Stream.of("z", dim.name(), "m")
                                      .forEach(key -> raids.merge(key, 1, Integer::sum));
                                  raids.keySet().removeIf(key -> key.equals("m"));
                                }))
                .dimension("a", "t")
                .dimension("b", "t"),
            2);

    assertThat(end.dimension("a").storage(RAIDS)).containsExactly(entry("a", 2), entry("z", 2));
    assertThat(end.dimension("b").storage(RAIDS)).containsExactly(entry("b", 2), entry("z", 2));
    assertThatThrownBy(() -> end.dimension("a").storage(RAIDS).put("x", 1))
        .hasMessageContaining("can only be read");
  }

  @Test
  void storageOfSeveralPagesEqualsAMapAndItsSnapshotsStayAsTheyWere() {
    long seed = 5;
    Random random = new Random(seed);
    LocalSimulation world = LocalSimulation.start(model().sharedStorage(MAPS).build());
    Map<String, Integer> expected = new HashMap<>();
    Map<Snapshot, Map<String, Integer>> history = new LinkedHashMap<>();

    for (int round = 0; round < 6; round++) {
      world.executeLocal(
          w -> {
            for (int i = 0; i < 20_000; i++) {
              // "Aa" and "BB" have one hash code.
              String key = (random.nextBoolean() ? "Aa" : "BB") + random.nextInt(20_000);
              Integer value = random.nextInt(3) == 0 ? null : i;
              w.storage(MAPS).compute(key, (unused, old) -> value);
              expected.compute(key, (unused, old) -> value);
            }
            return null;
          });
      history.put(world.snapshot(), Map.copyOf(expected));
    }

    assertThat(expected.size()).isGreaterThan(20_000);
    history.forEach(
        (snapshot, then) ->
            assertThat(new HashMap<>(snapshot.storage(MAPS))).as("seed %s", seed).isEqualTo(then));
  }

  @Test
  void homeWritesItsStorageFreelyAndOthersSeeThatInTheNextTick() {
    List<String> seen = new ArrayList<>();
    Consumer<Dimension> look =
        dim -> seen.add(dim.name() + dim.storage(MAPS).size() + dim.storage(MAPS));

    after(
        model()
            .sharedStorage(MAPS, "home")
            .dimension(
                "home",
                d ->
                    d.onTick(
                            script(
                                dim -> dim.storage(MAPS).put("x", 1),
                                dim -> dim.storage(MAPS).remove("x")))
                        .onTick(look))
            .dimension(
                "away",
                d -> d.onTick(script(dim -> dim.submit(Commands.put(MAPS, "y", 2)))).onTick(look)),
        3);

    assertThat(seen)
        .containsExactly(
            "home1{x=1}", "away0{}", "home1{y=2}", "away2{x=1, y=2}", "home1{y=2}", "away1{y=2}");
  }

  @Test
  void storageThatIsDeclaredWronglyIsRefused() {
    assertThatThrownBy(() -> model().sharedStorage(MAPS, "hom").dimension("home", d -> {}).build())
        .hasMessage("there is no home dimension \"hom\"; there are \"home\"");
    assertThatThrownBy(
            () -> model().sharedStorage(MAPS).dimension("a", d -> d.storages(MAPS)).build())
        .hasMessageContaining("cannot be both");
    assertThatThrownBy(
            () -> model().sharedStorage(MAPS).sharedStorage(Storage.of("maps", String.class)))
        .hasMessageContaining("two different storages");
    assertThatThrownBy(() -> Storage.of("dates", Date.class))
        .hasMessageContaining("may be mutable");
  }
}
