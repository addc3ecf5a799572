package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.STOCK;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.Worlds.Note;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each sort of change, made by a command that then throws, against a world that never ran it. */
class UndoTest {
  private static final Storage<Integer> OWN = Storage.of("own", Integer.class);
  private static final Storage<Integer> COMMON = Storage.of("common", Integer.class);

  /** More than a page, so that removals move rows between pages. */
  private static final int COUNT = 17_000;

  private static final Model MODEL =
      model()
          .shared(N, BAG, STOCK)
          .objectives("o")
          .sharedStorage(COMMON, "a")
          .events(Note.class)
          .commands(Change.class)
          .onEntityTimer(Note.class, (dim, walker, note) -> walker.get(BAG).add(note.text()))
          .dimensionType(
              "t",
              d ->
                  d.variables(N, BAG)
                      .storages(OWN)
                      .onMessage(Note.class, (dim, note) -> dim.spawn(ROCK))
                      .onTick(UndoTest::churn)
                      .onArrival((dim, walker) -> walker.add(N, 1)))
          .dimension("a", "t")
          .dimension("b", "t")
          .dimension("shut", d -> d.admit((dim, walker, source) -> Admission.refuse("no")))
          .dimension("broken", d -> d.onArrival((dim, walker) -> Objects.checkIndex(0, 0)))
          .build();

  /** Makes the change of that name, and throws afterwards if it is to. */
  record Change(String name, boolean fails) implements Command<Integer> {
    @Override
    public Integer run(World world) {
      changes()
          .filter(change -> change.getName().equals(name))
          .forEach(change -> change.getPayload().accept((LocalWorld) world));
      return world.random("r").nextInt(9) / (fails ? 0 : 1);
    }
  }

  private static void churn(Dimension dim) {
    if (dim.tick() == 1) {
      List<Entity> all = walkers(dim, dim.name().equals("a") ? COUNT : 10);
      for (int i = 0; i < 6; i++) {
        all.get(i).get(BAG).add("coin");
        all.get(i).get(STOCK).put("coin", i);
        all.get(i).set(TARGET, all.get(i + 1));
        all.get(i).setTimer(2, new Note("t" + i));
      }
      all.get(1).attachTo(all.get(0));
      dim.storage(OWN).put("k", 1);
      dim.scores("o").add("k", 1);
    } else {
      // The future depends on the indexes, the free links and the counts of ids.
      for (int number : new int[] {1, 2, 3, 4, COUNT, COUNT + 1}) {
        dim.find(new EntityId(number)).ifPresent(found -> dim.spawn(WALKER).set(TARGET, found));
      }
    }
  }

  private static Consumer<LocalWorld> inA(BiConsumer<Dimension, IntFunction<Entity>> work) {
    return world ->
        world.in(
            "a",
            dim -> {
              work.accept(dim, n -> dim.find(new EntityId(n + 1)).orElseThrow());
              return null;
            });
  }

  static Stream<Named<Consumer<LocalWorld>>> changes() {
    Map<String, Consumer<LocalWorld>> all = new LinkedHashMap<>();
    all.put(
        "fields",
        inA(
            (dim, nth) -> {
              nth.apply(0).set(X, 5);
              nth.apply(0).set(TARGET, nth.apply(9));
              nth.apply(1).get(TARGET).add(N, 1);
            }));
    all.put(
        "lists and maps",
        inA(
            (dim, nth) -> {
              nth.apply(0).get(BAG).clear();
              nth.apply(0).get(BAG).add("gem");
              nth.apply(1).get(STOCK).merge("coin", 5, Integer::sum);
            }));
    all.put("loop", inA((dim, nth) -> dim.all(WALKER).forEach(walker -> walker.add(N, 1))));
    all.put(
        "slice arrays",
        inA((dim, nth) -> dim.forEachSlice(WALKER, slice -> slice.write(X)[slice.start()]++)));
    all.put(
        "slice handles",
        inA(
            (dim, nth) ->
                dim.forEachSlice(
                    WALKER,
                    slice -> {
                      slice.entity(slice.start()).add(X, 1);
                      slice.forEach(walker -> walker.add(N, 1));
                      dim.spawn(WALKER);
                    })));
    all.put("spawns", inA((dim, nth) -> walkers(dim, COUNT).get(0).attachTo(nth.apply(0))));
    all.put(
        "removals",
        inA((dim, nth) -> IntStream.of(0, 2, COUNT - 1).mapToObj(nth).forEach(Entity::remove)));
    all.put("removal of all", inA((dim, nth) -> dim.all(WALKER).clear()));
    all.put("kinds", inA((dim, nth) -> nth.apply(2).changeKind(ROCK)));
    all.put(
        "riders and timers",
        inA(
            (dim, nth) -> {
              nth.apply(1).detach();
              nth.apply(3).setTimer(1, new Note("new"));
              dim.cancelTimer(new TimerId(3));
            }));
    all.put(
        "variables and storages",
        inA(
            (dim, nth) -> {
              dim.variables().get(BAG).add("v" + dim.variables().add(N, 1));
              dim.storage(OWN).remove("k");
              dim.storage(COMMON).put("k", 2);
              dim.scores("o").reset("k");
            }));
    all.put(
        "posts",
        inA(
            (dim, nth) -> {
              dim.send("b", new Note("m"));
              dim.submit(Commands.set(N, 9));
              dim.emit(new Note("e"));
            }));
    all.put(
        "teleports",
        inA(
            (dim, nth) -> {
              nth.apply(0).teleportTo("b");
              nth.apply(2).teleportTo("shut");
              nth.apply(3).teleportTo("a");
            }));
    all.put(
        "shared",
        world -> {
          world.shared().get(STOCK).put("s", world.shared().add(N, 1));
          world.removeObjective("o");
          world.addObjective("o");
          world.addTeam("red");
          world.joinTeam("red", "k");
          world.setTimer(1, Commands.set(N, 9));
        });
    all.put("trees", world -> world.putBack(world.takeOut(new EntityId(1)), "b"));
    all.put(
        "dimensions",
        world -> {
          world.addDimension("c", "t");
          world.removeDimension("a", Residents.moveTo("c"));
          world.addDimension("a", "t");
          world.removeDimension("b", Residents.discard());
        });
    return all.entrySet().stream().map(entry -> Named.of(entry.getKey(), entry.getValue()));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void failedCommandLeavesTheSameWorldWithTheSameFuture(Consumer<LocalWorld> change) {
    LocalSimulation plain = started();
    LocalSimulation undone = started();
    LocalSimulation kept = started();
    List<Event<Note>> events = new ArrayList<>();
    undone.listen(Note.class, events::add);

    kept.executeLocal(world -> doing(change, world));
    assertThatThrownBy(() -> undone.executeLocal(world -> doing(change, world) / 0))
        .hasCauseInstanceOf(ArithmeticException.class);

    assertThat(undone.<String>read(WorldView::stateHash))
        .isEqualTo(plain.read(WorldView::stateHash))
        .isNotEqualTo(kept.read(WorldView::stateHash));
    assertThat(after(undone, 3).stateHash()).isEqualTo(after(plain, 3).stateHash());
    assertThat(events).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("changes")
  void commandNeverChangesAnEarlierSnapshot(Consumer<LocalWorld> change) {
    LocalSimulation world = started();
    Snapshot before = world.snapshot();
    String hash = before.stateHash();

    assertThatThrownBy(() -> world.executeLocal(w -> doing(change, w) / 0))
        .hasCauseInstanceOf(ArithmeticException.class);
    world.executeLocal(w -> doing(change, w));

    assertThat(before.stateHash()).isEqualTo(hash);
  }

  static Stream<String> names() {
    return changes().map(Named::getName);
  }

  @ParameterizedTest
  @MethodSource("names")
  void failedAttemptIsUndoneAloneAndOneThatSucceededIsUndoneWithItsCommand(String name) {
    LocalSimulation plain = started();
    LocalSimulation attempted = started();
    Function<Consumer<World>, Function<LocalWorld, Long>> around =
        middle ->
            world -> {
              Fields shared = world.shared();
              shared.get(STOCK).put("before", shared.add(N, 1));
              world.run(new Change("lists and maps", false));
              middle.accept(world);
              world.run(new Change("fields", false));
              shared.get(STOCK).put("after", shared.add(N, 1));
              return world.random("r").nextLong();
            };

    long drawn = plain.executeLocal(around.apply(world -> {}));
    assertThatThrownBy(
            () ->
                attempted.executeLocal(
                    world -> world.attempt(new Change(name, false)).result() / 0))
        .hasCauseInstanceOf(ArithmeticException.class);
    long drawnToo =
        attempted.executeLocal(
            around.apply(
                world ->
                    assertThat(world.attempt(new Change(name, true)).reason())
                        .isEqualTo("java.lang.ArithmeticException")));

    assertThat(drawnToo).isEqualTo(drawn);
    assertThat(after(attempted, 3).stateHash()).isEqualTo(after(plain, 3).stateHash());
  }

  @Test
  void hookThatThrowsFailsTheCommandEvenIfItIsCaught() {
    LocalSimulation world = started();
    String hash = world.read(WorldView::stateHash);

    assertThatThrownBy(
            () ->
                world.executeLocal(
                    w -> catchThrowable(() -> w.teleport(new EntityId(1), "broken"))))
        .isInstanceOf(OutcomeException.class)
        .hasMessageStartingWith("onArrival of dimension \"broken\" failed in tick 1");

    assertThat(world.<String>read(WorldView::stateHash)).isEqualTo(hash);
    assertThat(after(world, 1).dimension("broken").quarantineReason()).isEmpty();
  }

  @Test
  void stackOverflowFailsTheCommandAlone() {
    LocalSimulation world = started();

    assertThatThrownBy(
            () -> world.executeLocal(w -> w.in("a", dim -> recurse(dim.variables().add(N, 1)))))
        .hasCauseInstanceOf(StackOverflowError.class);

    assertThat(after(world, 1).stateHash()).isEqualTo(after(started(), 1).stateHash());
  }

  @Test
  void runningOutOfMemoryInACommandStopsTheSimulation() {
    LocalSimulation world = started();

    assertThatThrownBy(() -> world.executeLocal(w -> w.in("a", dim -> new long[Integer.MAX_VALUE])))
        .isInstanceOf(SimulationException.class)
        .hasMessageContaining("command executeLocal failed in tick 1, and cannot be undone");
    assertThatThrownBy(world::snapshot).hasCauseInstanceOf(OutOfMemoryError.class);
  }

  private static int recurse(int depth) {
    return recurse(depth + 1) + 1;
  }

  private static int doing(Consumer<LocalWorld> change, LocalWorld world) {
    change.accept(world);
    return 1;
  }

  /** No snapshot is taken, so lists and pages are the world's own to change in place. */
  private static LocalSimulation started() {
    LocalSimulation world = LocalSimulation.start(MODEL);
    world.step();
    return world;
  }
}
