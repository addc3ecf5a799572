package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.FRIENDS;
import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.ROLES;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.run;
import static dev.orrery.Worlds.script;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Worlds.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TeleportTest {
  private final List<String> log = new ArrayList<>();

  private void logLandings(DimensionBuilder d) {
    d.onArrival(
            (dim, e, source) ->
                log.add(dim.tick() + " " + e.get(N) + " " + source + ">" + dim.name()))
        .onReturn(
            (dim, e, refusal) ->
                log.add(
                    dim.tick()
                        + " "
                        + e.get(N)
                        + " "
                        + refusal.cause()
                        + " by "
                        + refusal.destination()));
  }

  private static Admission refuseAll(Dimension dim, Entity traveller, String source) {
    return Admission.refuse("shut");
  }

  @Test
  void travellerVanishesAtOnceAndArrivesAtTheEndOfTheTick() {
    List<EntityId> ids = new ArrayList<>();
    Model.Builder model =
        model()
            .dimension(
                "a",
                d ->
                    d.onTick(
                        dim -> {
                          Entity e = walker(dim, 1);
                          e.get(BAG).add("map");
                          e.teleportTo("b");
                          ids.add(e.id());
                          assertThat(dim.all(WALKER)).isEmpty();
                        }))
            .dimension(
                "b", d -> logLandings(d.onTick(dim -> assertThat(dim.count(WALKER)).isZero())));

    Snapshot world = after(model, 1);

    assertThat(world.dimension("b").find(ids.get(0)).orElseThrow().get(BAG)).containsExactly("map");
    assertThat(log).containsExactly("1 1 a>b");
  }

  @Test
  void secondActThroughATeleportedHandleFailsAndTheEntityArrivesOnceAsItLeft() {
    Consumer<Dimension> leave =
        dim -> {
          Entity e = walker(dim, 1);
          List<String> bag = e.get(BAG);
          e.teleportTo("b");
          List<Runnable> acts =
              List.of(
                  () -> e.set(N, 2),
                  e::remove,
                  () -> e.teleportTo("a"),
                  () -> bag.add("x"),
                  () -> e.changeKind(ROCK));
          acts.forEach(
              act ->
                  assertThatThrownBy(act::run)
                      .hasMessageStartingWith("walker 0:1 left \"a\" in tick 1"));
        };

    Snapshot world =
        after(model().dimension("a", d -> d.onTick(leave)).dimension("b", this::logLandings), 1);

    assertThat(log).containsExactly("1 1 a>b");
    assertThat(world.count(Query.EVERYTHING)).isEqualTo(1);
    assertThat(numbered(world.dimension("b"), 1).get(BAG)).isEmpty();
  }

  @Test
  void teleportFromEverySortOfHookArrivesOnceAndEverySnapshotHoldsIt() {
    Model model =
        model()
            .onEntityTimer(Note.class, (dim, e, note) -> e.teleportTo("c"))
            .dimension(
                "a",
                d ->
                    d.onCreate(
                            dim -> {
                              List<Entity> all = walkers(dim, 7);
                              all.get(0).teleportTo("c");
                              all.get(1).setTimer(1, new Note(""));
                              dim.setTimer(1, new Note(""));
                              dim.send("a", new Note(""));
                            })
                        .onMessage(Note.class, (dim, note) -> numbered(dim, 2).teleportTo("c"))
                        .onTimer(Note.class, (dim, note) -> numbered(dim, 3).teleportTo("c"))
                        .onTick(
                            script(
                                dim -> {
                                  numbered(dim, 4).teleportTo("c");
                                  numbered(dim, 5).teleportTo("b");
                                  numbered(dim, 6).teleportTo("nowhere");
                                }))
                        .onReturn((dim, e, refusal) -> e.teleportTo("c")))
            .dimension("b", d -> d.onArrival((dim, e) -> e.teleportTo("c")))
            .dimension("c", this::logLandings)
            .build();
    Snapshot world = LocalSimulation.start(model).snapshot();

    for (int tick = 1; tick <= 3; tick++) {
      assertThat(world.count(WALKER)).isEqualTo(7);
      world = after(LocalSimulation.start(world), 1);
    }

    assertThat(log)
        .containsExactly(
            "1 0 a>c", "1 2 a>c", "1 1 a>c", "1 3 a>c", "1 4 a>c", "2 6 a>c", "2 5 b>c");
  }

  @Test
  void arrivalHooksThatBounceAnEntityCostItATickATrip() {
    Model.Builder model =
        model()
            .dimensionType(
                "wall",
                d -> {
                  logLandings(d);
                  d.onArrival(
                      (dim, e, source) -> {
                        e.teleportTo(source);
                        assertThatThrownBy(() -> e.teleportTo(source))
                            .hasMessageContaining("already set to leave");
                      });
                  d.onTick(dim -> assertThat(dim.count(WALKER)).isZero());
                  d.onCreate(
                      dim -> {
                        if (dim.name().equals("a")) {
                          walker(dim, 0).teleportTo("b");
                        }
                      });
                })
            .dimension("a", "wall")
            .dimension("b", "wall");

    Snapshot world = after(model, 3);

    assertThat(log).containsExactly("1 0 a>b", "2 0 b>a", "3 0 a>b");
    assertThat(numbered(world.dimension("b"), 0).isLeaving()).isTrue();
  }

  @Test
  void stackOfFourArrivesWholeAndIsRefusedWhole() {
    Model model =
        model()
            .dimension(
                "a",
                d ->
                    d.admit(TeleportTest::refuseAll)
                        .onTick(
                            script(
                                dim -> {
                                  List<Entity> all = walkers(dim, 4);
                                  IntStream.range(0, 3)
                                      .forEach(n -> all.get(n).attachTo(all.get(n + 1)));
                                  all.get(0).set(TARGET, all.get(3));
                                  all.get(3)
                                      .get(FRIENDS)
                                      .addAll(List.of(all.get(1), walker(dim, 9)));
                                  all.get(3).get(ROLES).put("self", all.get(3));
                                  all.get(3).teleportTo("b");
                                })))
            .dimension(
                "b",
                d ->
                    logLandings(
                        d.onTick(script(dim -> {}, dim -> numbered(dim, 3).teleportTo("a")))))
            .build();
    LocalSimulation world = LocalSimulation.start(model);

    for (int tick = 1; tick <= 2; tick++) {
      DimensionView b = after(world, 1).dimension("b");
      assertThat(numbers(Stream.iterate(numbered(b, 0), Objects::nonNull, Entity::mount).toList()))
          .containsExactly(0, 1, 2, 3);
      assertThat(numbered(b, 0).get(TARGET)).isEqualTo(numbered(b, 3));
      assertThat(numbers(numbered(b, 3).get(FRIENDS))).containsExactly(1, null);
      assertThat(numbered(b, 3).get(ROLES).get("self")).isEqualTo(numbered(b, 3));
    }

    assertThat(log)
        .containsExactly(
            "1 3 a>b",
            "1 2 a>b",
            "1 1 a>b",
            "1 0 a>b",
            "2 3 REFUSED by a",
            "2 2 REFUSED by a",
            "2 1 REFUSED by a",
            "2 0 REFUSED by a");
  }

  @Test
  void riderThatTeleportsAloneDismountsFirst() {
    DimensionView home =
        run(
            dim -> {
              List<Entity> all = walkers(dim, 2);
              all.get(1).attachTo(all.get(0));
              all.get(1).teleportTo("nowhere");
            });

    assertThat(numbered(home, 0).riders()).isEmpty();
    assertThat(numbered(home, 1).mount()).isNull();
  }

  @Test
  void referenceToPreyDiesAtItsDepartureAndStaysDead() {
    Model model =
        model()
            .dimension(
                "a",
                d ->
                    d.onTick(
                        script(
                            dim -> {
                              Entity hunter = walker(dim, 0);
                              hunter.set(TARGET, walker(dim, 1));
                              hunter.get(TARGET).teleportTo("b");
                              assertThat(hunter.get(TARGET)).isNull();
                            })))
            .dimension(
                "b",
                d ->
                    d.onTick(script(dim -> {}, dim -> {}, dim -> numbered(dim, 1).teleportTo("a"))))
            .build();
    LocalSimulation world = LocalSimulation.start(model);

    for (int tick = 1; tick <= 4; tick++) {
      assertThat(numbered(after(world, 1).dimension("a"), 0).get(TARGET)).isNull();
    }
    assertThat(numbers(world.snapshot().dimension("a"))).containsExactly(0, 1);
  }

  @Test
  void refusedTravellerKeepsItsOwnReferencesButNotThoseToIt() {
    DimensionView home =
        run(
            dim -> {
              List<Entity> all = walkers(dim, 2);
              all.get(0).set(TARGET, all.get(1));
              all.get(1).set(TARGET, all.get(0));
              all.get(0).teleportTo("nowhere");
            });

    assertThat(numbered(home, 0).get(TARGET)).isEqualTo(numbered(home, 1));
    assertThat(numbered(home, 1).get(TARGET)).isNull();
  }

  @Test
  void refusedTravellersReturnAfterArrivalsInTheOrderTheyLeft() {
    Model.Builder model =
        model()
            .dimension(
                "a",
                d ->
                    logLandings(
                        d.onTick(
                                dim -> {
                                  walker(dim, 0).teleportTo("c");
                                  walker(dim, 1).teleportTo("typo");
                                  walker(dim, 2).teleportTo("b");
                                })
                            .onReturn((dim, e, refusal) -> e.get(BAG).add(refusal.reason()))))
            .dimension("b", d -> d.admit(TeleportTest::refuseAll))
            .dimension(
                "c",
                d ->
                    d.admit(TeleportTest::refuseAll).onTick(dim -> walker(dim, 3).teleportTo("a")));

    DimensionView a = after(model, 1).dimension("a");

    assertThat(log)
        .containsExactly("1 3 c>a", "1 0 REFUSED by c", "1 1 MISSING by typo", "1 2 REFUSED by b");
    assertThat(numbered(a, 0).get(BAG)).containsExactly("shut");
  }

  @Test
  void admissionSeesEarlierArrivalsAndCannotChangeTheTraveller() {
    Model.Builder model =
        model()
            .dimension("a", d -> d.onTick(dim -> walkers(dim, 5).forEach(e -> e.teleportTo("b"))))
            .dimension(
                "b",
                d ->
                    d.admit(
                        (dim, traveller, source) -> {
                          assertThatThrownBy(() -> traveller.set(N, 9))
                              .hasMessageContaining("can only be read");
                          return traveller.get(N) > 0 && dim.count(WALKER) < 2
                              ? Admission.ADMIT
                              : Admission.refuse("no");
                        }));

    Snapshot world = after(model, 1);

    assertThat(numbers(world.dimension("b"))).containsExactly(1, 2);
    assertThat(numbers(world.dimension("a"))).containsExactly(0, 3, 4);
  }

  @Test
  void listThatTravelsIsNotSharedWithAnEarlierSnapshot() {
    Model model =
        model()
            .dimension(
                "a",
                d ->
                    d.onCreate(dim -> walker(dim, 0).get(BAG).add("old"))
                        .onTick(dim -> numbered(dim, 0).teleportTo("b")))
            .dimension("b", d -> d.onArrival((dim, e) -> e.get(BAG).add("new")))
            .build();
    LocalSimulation world = LocalSimulation.start(model);
    Snapshot before = world.snapshot();

    assertThat(numbered(after(world, 1).dimension("b"), 0).get(BAG)).containsExactly("old", "new");
    assertThat(numbered(before.dimension("a"), 0).get(BAG)).containsExactly("old");
  }
}
