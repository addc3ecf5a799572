package dev.orrery;

import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.home;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.run;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LocalSimulationTest {
  @Test
  void hooksRunOnTheCallersThreadAndWhatStopHooksChangeIsInTheFinalSnapshot() {
    List<String> log = new ArrayList<>();
    Thread caller = Thread.currentThread();
    Function<String, Consumer<Dimension>> note =
        name ->
            dim ->
                log.add(name + dim.tick() + (Thread.currentThread() == caller ? "" : " elsewhere"));
    Model model =
        model()
            .dimension(
                "a",
                d ->
                    d.onCreate(note.apply("create"))
                        .onStart(note.apply("start"))
                        .onTick(note.apply("tick"))
                        .onStop(note.apply("stop"))
                        .onStop(dim -> dim.spawn(ROCK)))
            .build();
    LocalSimulation world = LocalSimulation.start(model);

    world.step();
    world.close();
    world.close();
    LocalSimulation.start(world.snapshot()).step();

    assertThat(log).containsExactly("create0", "start0", "tick1", "stop1", "start1", "tick2");
    assertThat(world.snapshot().count(ROCK)).isEqualTo(1);
    assertThatThrownBy(world::step).hasMessage("the simulation is closed");
  }

  @Test
  void conditionIsAskedBeforeEachTickWithAViewThatThenDies() {
    LocalSimulation world =
        LocalSimulation.start(
            model().dimension("a", d -> d.onTick(dim -> dim.spawn(ROCK))).build());
    List<WorldView> views = new ArrayList<>();
    List<Long> ticks = new ArrayList<>();
    List<DimensionView> dimensions = new ArrayList<>();

    world.runUntil(
        view ->
            views.add(view)
                && ticks.add(view.tick())
                && dimensions.add(view.dimension("a"))
                && view.count(ROCK) == 3);

    assertThat(ticks).containsExactly(0L, 1L, 2L, 3L);
    assertThatThrownBy(views.get(3)::stateHash).hasMessageContaining("belongs to a view in tick 3");
    assertThatThrownBy(() -> dimensions.get(3).count(ROCK))
        .hasMessageContaining("belongs to a view");
  }

  @Test
  void callFromItsOwnHookIsNamedAndChangesNothing() {
    AtomicReference<LocalSimulation> self = new AtomicReference<>();
    self.set(
        home(
            dim -> {
              Map<String, Runnable> calls =
                  Map.of(
                      "step",
                      self.get()::step,
                      "snapshot",
                      self.get()::snapshot,
                      "close",
                      self.get()::close,
                      "runUntil",
                      () -> self.get().runUntil(w -> true));
              calls.forEach(
                  (name, call) ->
                      assertThatThrownBy(call::run)
                          .hasMessageStartingWith(
                              "onTick of dimension \"home\" called " + name + "()"));
              assertThatThrownBy(CompletableFuture.runAsync(self.get()::step)::join)
                  .hasMessageContaining("one thread at a time");
            }));

    assertThat(after(self.get(), 2).tick()).isEqualTo(2);
    assertThatThrownBy(() -> self.get().step(-1)).hasMessageContaining("-1 ticks");
  }

  @Test
  void hookMayStepAWorldOfItsOwn() {
    DimensionView home = run(dim -> walker(dim, run(inner -> walkers(inner, 4)).count(WALKER)));

    assertThat(numbers(home)).containsExactly(4);
  }
}
