package dev.orrery;

import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.script;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.orrery.Worlds.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
  private final List<String> log = new ArrayList<>();

  private static void fail(Dimension dim) {
    throw new IllegalStateException("broken " + dim.name());
  }

  private static LocalSimulation quarantining(Model.Builder model) {
    return LocalSimulation.start(model.build(), 1, FailurePolicy.QUARANTINE);
  }

  @Test
  void failureNamesTheDimensionTickHookAndCauseAndNoHalfTickCanBeRead() {
    LocalSimulation world =
        LocalSimulation.start(
            model()
                .dimensionType(
                    "t",
                    d ->
                        d.onTick("move", script(dim -> {}, FailuresTest::fail))
                            .onStop(dim -> log.add("failed")))
                .dimension("a", "t")
                .dimension("b", "t")
                .dimension("c", d -> d.onStop(dim -> log.add("healthy")))
                .build());

    HookException failure = catchThrowableOfType(HookException.class, () -> world.step(5));

    assertThat(failure)
        .hasMessage(
            "onTick \"move\" of dimension \"a\" failed in tick 2: java.lang.IllegalStateException:"
                + " broken a");
    assertThat(List.of(failure.dimension(), failure.tick(), failure.hook()))
        .isEqualTo(List.of("a", 2L, "onTick \"move\""));
    assertThat(failure.getSuppressed()).singleElement().asString().contains("broken b");
    assertThat(world.tick()).isEqualTo(1);
    assertThatThrownBy(world::snapshot).isSameAs(failure);
    assertThatThrownBy(world::step).isSameAs(failure);
    world.close();
    assertThat(log).containsExactly("healthy");
  }

  @Test
  void quarantinedDimensionKeepsItsPartialWorkAndTurnsTravellersBack() {
    LocalSimulation world =
        quarantining(
            model()
                .dimension(
                    "sick",
                    d ->
                        d.onReturn((dim, e, refusal) -> log.add("hook in quarantine"))
                            .onTick(
                                dim -> {
                                  walker(dim, 0);
                                  walker(dim, 1).teleportTo("well");
                                  walker(dim, 2).teleportTo("nowhere");
                                  dim.send("well", new Note("last words"));
                                  fail(dim);
                                }))
                .dimension(
                    "well",
                    d ->
                        d.onMessage(Note.class, (dim, note) -> log.add(note.text()))
                            .onTick(dim -> walker(dim, 10 + (int) dim.tick()).teleportTo("sick"))
                            .onReturn(
                                (dim, e, refusal) ->
                                    log.add(refusal.cause() + " " + dim.isQuarantined("sick")))));

    Snapshot end = after(LocalSimulation.start(after(world, 1), FailurePolicy.QUARANTINE), 1);

    assertThat(log).containsExactly("QUARANTINED false", "last words", "QUARANTINED true");
    assertThat(numbers(end.dimension("sick"))).containsExactly(0, 2);
    assertThat(numbers(end.dimension("well"))).containsExactly(1, 11, 12);
    assertThat(end.dimension("sick").quarantineReason().orElseThrow())
        .contains("tick 1", "broken sick");
    assertThat(end.dimension("well").quarantineReason()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"admit, 1", "onArrival, 2"})
  void failureAmongArrivalsLosesNoTraveller(String hook, int admitted) {
    BiConsumer<String, Entity> failAtSecond =
        (name, e) -> assertThat(name.equals(hook) && e.get(N) == 1).isFalse();
    Model.Builder model =
        model()
            .dimension("a", d -> d.onTick(dim -> walkers(dim, 4).forEach(e -> e.teleportTo("b"))))
            .dimension(
                "b",
                d ->
                    d.admit(
                            (dim, e, source) -> {
                              failAtSecond.accept("admit", e);
                              return Admission.ADMIT;
                            })
                        .onArrival((dim, e) -> failAtSecond.accept("onArrival", e)));

    Snapshot world = after(quarantining(model), 1);

    assertThat(numbers(world.dimension("b"))).isEqualTo(List.of(0, 1, 2, 3).subList(0, admitted));
    assertThat(numbers(world.dimension("a"))).isEqualTo(List.of(0, 1, 2, 3).subList(admitted, 4));
    assertThat(world.dimension("b").quarantineReason().orElseThrow()).startsWith(hook);
  }

  @Test
  void messagesThatAFailureLeftUnreadStayInTheWorld() {
    Function<String, String> hashWithSecond =
        text ->
            after(
                    quarantining(
                        model()
                            .dimension(
                                "a",
                                d ->
                                    d.onCreate(
                                            dim ->
                                                List.of("first", text)
                                                    .forEach(t -> dim.send("a", new Note(t))))
                                        .onMessage(Note.class, (dim, note) -> fail(dim)))),
                    2)
                .stateHash();

    assertThat(hashWithSecond.apply("x")).isNotEqualTo(hashWithSecond.apply("y"));
  }

  @Test
  void runningOutOfMemoryStopsEvenUnderQuarantine() {
    LocalSimulation world =
        quarantining(
            model()
                .dimension("a", d -> d.onTick(FailuresTest::fail))
                .dimension(
                    "b", d -> d.onTick(dim -> log.add("" + new long[Integer.MAX_VALUE].length))));

    assertThatThrownBy(world::step)
        .hasCauseInstanceOf(OutOfMemoryError.class)
        .hasMessageContaining("\"b\"");
  }

  @Test
  void stackOverflowAmongTeleportsNeverLeavesAWrongWorld() {
    for (int padding = 0; padding < 20; padding++) {
      int frames = padding;
      int[] spawned = {0};
      LocalSimulation world =
          quarantining(
              model()
                  .dimension("a", d -> d.onTick(dim -> recurse(dim, frames, spawned)))
                  .dimension("b", d -> {}));

      Throwable stop = catchThrowable(world::step);

      if (stop != null) {
        assertThat(stop)
            .isInstanceOf(HookException.class)
            .hasCauseInstanceOf(StackOverflowError.class);
      } else {
        List<EntityId> ids =
            world.snapshot().dimensions().stream()
                .flatMap(dim -> dim.all(WALKER).stream())
                .map(Entity::id)
                .toList();
        assertThat(ids).doesNotHaveDuplicates().hasSizeBetween(spawned[0], spawned[0] + 1);
      }
    }
  }

  private static void recurse(Dimension dim, int idleFrames, int[] spawned) {
    if (idleFrames <= 0) {
      Entity e = dim.spawn(WALKER);
      spawned[0]++;
      e.teleportTo("b");
    }
    recurse(dim, idleFrames - 1, spawned);
  }

  @Test
  void failureAtTheStartStopsWhatDidStart() {
    Model.Builder model =
        model()
            .dimension("a", d -> d.onStop(dim -> log.add("stopped")))
            .dimension("b", d -> d.onCreate(FailuresTest::fail));

    assertThatThrownBy(() -> quarantining(model))
        .hasMessageStartingWith("onCreate of dimension \"b\" failed in tick 0");
    assertThat(log).containsExactly("stopped");
  }
}
