package dev.orrery.runtime;

import static dev.orrery.runtime.Models.N;
import static dev.orrery.runtime.Models.WALKER;
import static dev.orrery.runtime.Models.model;
import static dev.orrery.runtime.Models.onOwnThread;
import static dev.orrery.runtime.Models.threads;
import static dev.orrery.runtime.Models.ticking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ControlTest {
  private static final Model GROWING =
      ticking(dim -> dim.spawn(WALKER).set(N, dim.random("r").nextInt(1000)));

  @AutoClose private final SimulationRuntime runtime = SimulationRuntime.create(threads(2).build());

  @Test
  void runsInTheBackgroundUntilPausedAndThenSteps() {
    Simulation simulation = runtime.start(GROWING);
    assertThat(simulation.status()).isEqualTo(Simulation.Status.PAUSED);

    simulation.resume();
    await().until(() -> simulation.tick() > 100);
    Snapshot running = simulation.snapshot();
    assertThat(simulation.status()).isEqualTo(Simulation.Status.RUNNING);
    assertThatThrownBy(simulation::step).hasMessageContaining("pause it first");
    simulation.pause();
    long paused = simulation.tick();
    simulation.step(3);

    assertThat(running.count(WALKER)).isEqualTo(running.tick());
    assertThat(simulation.snapshot().tick()).isEqualTo(paused + 3);
  }

  @Test
  void runUntilStopsAtTheFirstBoundaryWhereItHolds() {
    Simulation simulation = runtime.start(GROWING);

    assertThat(simulation.runUntil(world -> world.count(WALKER) >= 7)).isTrue();
    assertThat(simulation.runUntil(world -> true)).isTrue();

    assertThat(simulation.snapshot().tick()).isEqualTo(7);
    assertThat(simulation.status()).isEqualTo(Simulation.Status.PAUSED);
  }

  @Test
  void conditionThatThrowsLeavesTheSimulationUsable() {
    Simulation simulation = runtime.start(GROWING);

    assertThatThrownBy(() -> simulation.runUntil(world -> world.dimension("typo") != null))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> simulation.runUntil(world -> simulation.snapshot() != null))
        .hasMessageContaining("called snapshot()");
    assertThatThrownBy(
            () ->
                simulation.runUntil(
                    world -> {
                      throw new StackOverflowError();
                    }))
        .isInstanceOf(StackOverflowError.class);

    simulation.step();
    assertThat(simulation.tick()).isEqualTo(1);
  }

  @Test
  void anotherThreadMayPauseStepResumeAndCloseARun() {
    Simulation simulation = runtime.start(GROWING);
    CompletableFuture<Boolean> run = onOwnThread(() -> simulation.runUntil(world -> false));
    await().until(() -> simulation.tick() > 0);

    simulation.pause();
    simulation.step();
    long paused = simulation.tick();
    assertThatThrownBy(simulation::run).hasMessageContaining("already in run()");
    simulation.resume();
    await().until(() -> simulation.tick() > paused);
    simulation.close();

    assertThat(run.join()).isFalse();
    assertThat(simulation.status()).isEqualTo(Simulation.Status.CLOSED);
    assertThatThrownBy(simulation::step).hasMessage("the simulation is closed");
    assertThatThrownBy(simulation::run).hasMessage("the simulation is closed");
  }

  @Test
  void stepsFromManyThreadsAllCount() {
    Simulation simulation = runtime.start(GROWING);

    IntStream.range(0, 8)
        .mapToObj(
            i ->
                onOwnThread(
                    () -> {
                      IntStream.range(0, 50).forEach(step -> simulation.step(2));
                      return simulation.snapshot();
                    }))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(simulation.tick()).isEqualTo(800);
  }

  @Test
  void interruptWithdrawsALongStep() {
    Thread caller = Thread.currentThread();
    Simulation simulation =
        runtime.start(
            ticking(
                dim -> {
                  if (dim.tick() == 10) {
                    caller.interrupt();
                  }
                }));

    assertThatThrownBy(() -> simulation.step(Long.MAX_VALUE)).hasMessage("step() was interrupted");
    assertThat(Thread.interrupted()).isTrue();

    long stopped = simulation.snapshot().tick();
    simulation.step();
    assertThat(simulation.tick()).isEqualTo(stopped + 1);
  }

  @Test
  void forksOfOneSnapshotRunSideBySideAsTheOriginalDoes() {
    Simulation original = runtime.start(GROWING, threads(2).seed(9).build());
    original.step(5);
    Snapshot middle = original.snapshot();

    List<String> ends =
        Stream.of(
                original,
                runtime.start(middle),
                runtime.start(middle),
                runtime.start(middle.withSeed(1)))
            .map(
                simulation ->
                    onOwnThread(
                        () -> {
                          simulation.step(200);
                          return simulation.snapshot().stateHash("a");
                        }))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();

    assertThat(ends.subList(1, 3)).containsOnly(ends.get(0));
    assertThat(ends.get(3)).isNotEqualTo(ends.get(0));
  }

  @Test
  void startHooksRunAtEveryStartAndStopHooksChangeTheFinalSnapshot() {
    Model model =
        model()
            .dimension(
                "a",
                d ->
                    d.variables(N)
                        .onCreate(dim -> dim.variables().add(N, 100))
                        .onStart(dim -> dim.variables().add(N, 10))
                        .onStop(dim -> dim.variables().add(N, 1)))
            .build();
    Simulation first = runtime.start(model);
    first.close();

    Simulation second = runtime.start(first.snapshot());
    runtime.close();

    assertThat(second.snapshot().dimension("a").variables().get(N)).isEqualTo(122);
    assertThatThrownBy(() -> runtime.start(model)).hasMessageContaining("runtime is closed");
  }

  @Test
  void blockingCallFromAHookIsNamedAndDoesNotHang() {
    AtomicReference<Simulation> self = new AtomicReference<>();
    self.set(
        runtime.start(
            ticking(
                dim -> {
                  Simulation own = self.get();
                  Map<String, Runnable> calls =
                      Map.of(
                          "step",
                          own::step,
                          "snapshot",
                          own::snapshot,
                          "close",
                          own::close,
                          "pause",
                          own::pause,
                          "resume",
                          own::resume,
                          "runUntil",
                          own::run,
                          "start",
                          () -> runtime.start(GROWING));
                  calls.forEach(
                      (name, call) ->
                          assertThatThrownBy(call::run)
                              .hasMessageStartingWith(
                                  "onTick of dimension \"a\" called " + name + "()"));
                  assertThat(own.tick()).isEqualTo(dim.tick() - 1);
                })));

    self.get().step(2);

    assertThat(self.get().stats().ticks()).isEqualTo(2);
  }

  @Test
  void simulationsThatRunFreeOnEveryThreadStarveNoOther() {
    List<Simulation> busy =
        Stream.generate(() -> runtime.start(ticking(dim -> {}))).limit(6).toList();
    busy.forEach(Simulation::resume);

    Simulation late = runtime.start(GROWING);
    late.step(10);

    assertThat(late.tick()).isEqualTo(10);
    await().until(() -> busy.stream().allMatch(simulation -> simulation.tick() > 1000));
  }

  @Test
  void worldWithNothingToTickStillRunsAndPauses() {
    Simulation simulation = runtime.start(model().build());

    simulation.resume();
    await().until(() -> simulation.tick() > 10);
    simulation.pause();

    assertThat(simulation.snapshot().tick()).isEqualTo(simulation.tick());
  }

  @Test
  void pendingInterruptRefusesCallsWithNoEffectAndStillCloses() {
    Simulation simulation = runtime.start(GROWING);
    SimulationRuntime fresh = SimulationRuntime.create(runtime.settings());
    List<Runnable> calls =
        List.of(simulation::resume, () -> runtime.start(GROWING), () -> Simulation.start(GROWING));

    Thread.currentThread().interrupt();
    calls.forEach(call -> assertThatThrownBy(call::run).hasMessageEndingWith("was interrupted"));
    fresh.close();
    simulation.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(simulation.snapshot().tick()).isZero();
  }
}
