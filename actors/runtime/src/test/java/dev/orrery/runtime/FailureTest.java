package dev.orrery.runtime;

import static dev.orrery.runtime.Models.WALKER;
import static dev.orrery.runtime.Models.model;
import static dev.orrery.runtime.Models.onOwnThread;
import static dev.orrery.runtime.Models.threads;
import static dev.orrery.runtime.Models.ticking;
import static dev.orrery.runtime.Models.waitAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.orrery.Dimension;
import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.Model;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
  private final CountDownLatch gate = new CountDownLatch(1);

  @AutoClose private final CapturedLog log = new CapturedLog();

  @AfterEach
  void letStuckHooksGo() {
    gate.countDown();
  }

  private static void recurse(Dimension dim) {
    recurse(dim);
  }

  private void loopForEver(Dimension dim) {
    if (dim.tick() == 3) {
      waitAt(gate);
    }
  }

  @Test
  void stackOverflowNamesTheHookAndTheRuntimeLives() {
    try (SimulationRuntime runtime = SimulationRuntime.create(threads(1).build())) {
      Simulation broken =
          runtime.start(
              model().dimension("deep", d -> d.onTick("dig", FailureTest::recurse)).build());

      assertThatThrownBy(broken::step)
          .isInstanceOf(HookException.class)
          .hasMessageStartingWith("onTick \"dig\" of dimension \"deep\" failed in tick 1")
          .hasCauseInstanceOf(StackOverflowError.class);

      assertThat(broken.status()).isEqualTo(Simulation.Status.FAILED);
      assertThatThrownBy(broken::snapshot).isInstanceOf(HookException.class);
      Simulation next = runtime.start(ticking(dim -> {}));
      next.step(3);
      assertThat(next.tick()).isEqualTo(3);
    }
  }

  @Test
  void errorsThatAreFatalToAnActorAndStrayInterruptsDoNotEndTheActorSystem() {
    List<Error> errors =
        List.of(new OutOfMemoryError(), new NoClassDefFoundError(), new InternalError());
    try (SimulationRuntime runtime = SimulationRuntime.create(threads(1).build())) {
      for (Error error : errors) {
        assertThatThrownBy(
                runtime.start(
                        ticking(
                            dim -> {
                              throw error;
                            }))
                    ::step)
            .cause()
            .isSameAs(error);
      }
      Simulation interrupting = runtime.start(ticking(dim -> Thread.currentThread().interrupt()));
      interrupting.step(5);
      assertThat(interrupting.tick()).isEqualTo(5);
    }
  }

  @Test
  void underQuarantineTheOthersGoOnAndTheFailureIsLogged() {
    Model model =
        model()
            .dimension("sick", d -> d.onTick(FailureTest::recurse))
            .dimension("well", d -> d.onTick(dim -> dim.spawn(WALKER).teleportTo("sick")))
            .build();

    try (Simulation simulation =
        Simulation.start(model, threads(2).onFailure(FailurePolicy.QUARANTINE).build())) {
      simulation.step(5);

      assertThat(simulation.snapshot().dimension("well").count(WALKER)).isEqualTo(5);
      assertThat(simulation.stats().returned()).isEqualTo(5);
      assertThat(log.lines).containsOnlyOnce("sick 1 dimension \"sick\" is now in quarantine");
    }
  }

  @Test
  void failureThatNobodyWasWaitingForIsThrownByClose() {
    Simulation simulation = Simulation.start(ticking(FailureTest::recurse), threads(1).build());
    simulation.resume();
    await()
        .until(
            () -> log.lines.stream().anyMatch(line -> line.endsWith("the simulation has stopped")));

    assertThatThrownBy(simulation::close).isInstanceOf(HookException.class);
    simulation.close();
  }

  @Test
  void failingCreateAndStopHooksAreThrownByStartAndClose() {
    assertThatThrownBy(
            () ->
                Simulation.start(
                    model().dimension("a", d -> d.onCreate(FailureTest::recurse)).build()))
        .hasMessageStartingWith("onCreate of dimension \"a\"");

    Simulation simulation =
        Simulation.start(model().dimension("a", d -> d.onStop(FailureTest::recurse)).build());
    assertThatThrownBy(simulation::close).hasMessageStartingWith("onStop of dimension \"a\"");
    assertThatThrownBy(simulation::snapshot).isInstanceOf(HookException.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void watchdogNamesADimensionThatLoopsForEverAndCloseGivesItUp(int count) {
    Model model =
        model()
            .dimension("fine", d -> {})
            .dimension("stuck", d -> d.onTick("spin", this::loopForEver))
            .build();
    Settings settings =
        threads(count)
            .watchdogAfter(Duration.ofMillis(50))
            .closeTimeout(Duration.ofMillis(200))
            .build();
    Simulation simulation = Simulation.start(model, settings);
    simulation.step(2);
    Snapshot lastGood = simulation.snapshot();
    String hash = lastGood.stateHash();
    assertThat(simulation.stalls()).isEmpty();

    CompletableFuture<Boolean> run = onOwnThread(() -> simulation.runUntil(world -> false));
    await()
        .until(
            () ->
                log.lines.stream()
                    .anyMatch(
                        line ->
                            line.startsWith(
                                    "stuck 3 onTick \"spin\" of dimension \"stuck\" has held up"
                                        + " tick 3")
                                && line.contains("loopForEver")));
    assertThat(simulation.stalls())
        .singleElement()
        .satisfies(
            stall -> {
              assertThat(stall.dimension()).isEqualTo("stuck");
              assertThat(stall.stack())
                  .extracting(StackTraceElement::getMethodName)
                  .contains("loopForEver");
            });

    // The gate is still shut, so only the deadline can end this call.
    assertThatThrownBy(simulation::close)
        .hasMessageContaining("orrery.close-timeout")
        .hasMessageContaining("\"stuck\"");
    assertThatThrownBy(run::join).hasCauseInstanceOf(SimulationException.class);
    assertThat(lastGood.stateHash()).isEqualTo(hash);
  }

  @Test
  void stuckHookHoldsUpNoOtherSimulationWhileAThreadIsFree() {
    try (SimulationRuntime runtime =
        SimulationRuntime.create(threads(2).watchdogAfter(Duration.ofMillis(1)).build())) {
      List<Simulation> others =
          Stream.generate(() -> runtime.start(ticking(dim -> {}))).limit(6).toList();
      others.forEach(Simulation::resume);
      Simulation stuck = runtime.start(ticking(this::loopForEver));
      stuck.resume();
      await().until(() -> stuck.tick() == 2 && !stuck.stalls().isEmpty());

      for (Simulation other : others) {
        long tick = other.tick();
        await().until(() -> other.tick() > tick + 100);
      }
      gate.countDown();
    }
  }

  @Test
  void noHookStartsAfterCloseHasGivenUpAndAnEarlierFailureIsNotHidden() {
    AtomicInteger begun = new AtomicInteger();
    Consumer<Dimension> block =
        dim -> {
          begun.incrementAndGet();
          waitAt(gate);
        };
    Model model =
        model()
            .dimension("broken", d -> d.onTick(FailureTest::recurse))
            .dimension("a", d -> d.onTick(block).onTick(block))
            .dimension("b", "a")
            .build();
    try (SimulationRuntime runtime = SimulationRuntime.create(threads(2).build())) {
      Simulation simulation =
          runtime.start(model, threads(2).closeTimeout(Duration.ofMillis(100)).build());
      simulation.resume();
      await().until(() -> begun.get() == 2);

      assertThat(catchThrowable(simulation::close))
          .hasMessageContaining("gave up closing")
          .hasMessageContaining("\"broken\" failed");
      gate.countDown();
    }

    assertThat(begun).hasValue(2);
  }
}
