package dev.orrery.runtime;

import static dev.orrery.runtime.Models.N;
import static dev.orrery.runtime.Models.WALKER;
import static dev.orrery.runtime.Models.model;
import static dev.orrery.runtime.Models.onOwnThread;
import static dev.orrery.runtime.Models.threads;
import static dev.orrery.runtime.Models.waitAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.EntityId;
import dev.orrery.Event;
import dev.orrery.HookException;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.OutcomeException;
import dev.orrery.SimulationException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HostInputTest {
  record Nudge() {}

  record Join() implements Command.InDimension<EntityId> {
    @Override
    public String dimension() {
      return "a";
    }

    @Override
    public EntityId runIn(Dimension dim) {
      return dim.spawn(WALKER).id();
    }
  }

  private final CountDownLatch entered = new CountDownLatch(1);
  private final CountDownLatch gate = new CountDownLatch(1);

  private static Model nudged(Consumer<Dimension> hook) {
    return model()
        .addressable(WALKER)
        .commands(Join.class)
        .onEntityMessage(Nudge.class, (dim, walker, nudge) -> walker.add(N, 1))
        .dimension("a", d -> d.onTick(hook).onMessage(Nudge.class, (dim, nudge) -> {}))
        .dimension("b", d -> {})
        .build();
  }

  private boolean hold() {
    entered.countDown();
    waitAt(gate);
    return true;
  }

  @AfterEach
  void openGate() {
    gate.countDown();
  }

  @Test
  void pausedSimulationRunsCommandsWithoutATick() {
    try (Simulation simulation = Simulation.start(nudged(dim -> {}), threads(1).build())) {
      EntityId id = simulation.submit(new Join()).join().result();
      simulation.submit(Commands.teleport(id, "b")).join();

      assertThat(simulation.stats().arrived()).isEqualTo(1);
      assertThat(simulation.<Integer>read(world -> world.dimension("b").count(WALKER)))
          .isEqualTo(1);
      assertThat(simulation.tick()).isZero();
    }
  }

  @Test
  void fullQueueIsAnOutcomeAndMessagesDoNotCrowdOutCommands() throws InterruptedException {
    try (Simulation simulation =
        Simulation.start(nudged(dim -> hold()), threads(1).hostQueueLimit(2).build())) {
      simulation.resume();
      entered.await();

      List<CompletableFuture<? extends Outcome<?>>> all = new ArrayList<>();
      IntStream.range(0, 3).forEach(n -> all.add(simulation.send("a", new Nudge())));
      IntStream.range(0, 3).forEach(n -> all.add(simulation.submit(new Join())));
      assertThat(all)
          .extracting(CompletableFuture::isDone)
          .containsExactly(false, false, true, false, false, true);
      gate.countDown();

      assertThat(all)
          .extracting(future -> future.join().status().name())
          .containsExactly("DONE", "DONE", "QUEUE_FULL", "DONE", "DONE", "QUEUE_FULL");
      assertThat(all.get(5).join().reason()).contains("orrery.host-queue-limit");
      assertThat(simulation.submit(new Join()).join().succeeded()).isTrue();
    }
  }

  @Test
  void queueHasRoomAgainAsSoonAsStepReturns() {
    try (Simulation simulation =
        Simulation.start(nudged(dim -> {}), threads(1).hostQueueLimit(1).build())) {
      List<CompletableFuture<Outcome<Void>>> sent = new ArrayList<>();
      for (int tick = 0; tick < 1000; tick++) {
        sent.add(simulation.send("a", new Nudge()));
        simulation.step();
      }

      assertThat(sent).allMatch(nudge -> nudge.join().succeeded());
    }
  }

  @Test
  void outcomesBehindAStuckCallbackAreBounded() throws InterruptedException {
    try (Simulation simulation =
        Simulation.start(nudged(dim -> {}), threads(1).hostQueueLimit(50_000).build())) {
      simulation.send("a", new Nudge()).thenRun(this::hold);
      simulation.step();
      entered.await();
      List<CompletableFuture<Outcome<Void>>> last = List.of();
      for (int tick = 0; tick < 21; tick++) {
        last = IntStream.range(0, 50_000).mapToObj(n -> simulation.send("a", new Nudge())).toList();
        assertThat(last.stream().noneMatch(CompletableFuture::isDone)).isTrue();
        simulation.step();
      }

      assertThat(simulation.send("a", new Nudge()).getNow(null).reason())
          .contains("behind a callback");
      gate.countDown();

      assertThat(last.stream().allMatch(nudge -> nudge.join().succeeded())).isTrue();
      assertThat(simulation.send("a", new Nudge())).isNotDone();
    }
  }

  @Test
  void messageNeverOvertakesTheCommandThatMadeItsAddressee() {
    try (Simulation simulation = Simulation.start(nudged(dim -> {}), threads(2).build())) {
      simulation.resume();

      List<CompletableFuture<Outcome<Void>>> nudges =
          LongStream.rangeClosed(1, 5000)
              .mapToObj(
                  number -> {
                    simulation.submit(new Join());
                    return simulation.send(new EntityId(number), new Nudge());
                  })
              .toList();

      assertThat(nudges).allMatch(nudge -> nudge.join().succeeded());
    }
  }

  @Test
  void everyInputEndsOnceWhenTheSimulationClosesUnderIt() {
    Simulation simulation = Simulation.start(nudged(dim -> {}), threads(2).build());
    simulation.resume();
    CompletableFuture<List<CompletableFuture<Outcome<EntityId>>>> sender =
        onOwnThread(
            () -> {
              List<CompletableFuture<Outcome<EntityId>>> sent = new ArrayList<>();
              while (simulation.status() != Simulation.Status.CLOSED) {
                sent.add(simulation.submit(new Join()));
                Thread.yield();
              }
              return sent;
            });
    await().until(() -> simulation.read(world -> world.count(WALKER)) > 100);

    simulation.close();

    long succeeded = sender.join().stream().filter(sent -> sent.join().succeeded()).count();
    assertThat(simulation.snapshot().count(WALKER)).isEqualTo(succeeded);
  }

  @Test
  void failureStopsTheInputThatWaits() {
    Simulation simulation =
        Simulation.start(nudged(dim -> Objects.checkIndex(0, 0)), threads(1).build());
    CompletableFuture<Outcome<Void>> nudge = simulation.send("a", new Nudge());

    assertThatThrownBy(simulation::step).isInstanceOf(HookException.class);

    assertThat(nudge.join().status()).isEqualTo(Outcome.Status.STOPPED);
    assertThat(simulation.submit(new Join()).join().reason()).contains("onTick of dimension \"a\"");
    simulation.close();
  }

  @Test
  void callbackThatBlocksStallsNoTick() throws InterruptedException {
    try (Simulation simulation = Simulation.start(nudged(dim -> {}), threads(1).build())) {
      CompletableFuture<Boolean> callback =
          simulation.send("a", new Nudge()).thenApply(outcome -> hold());
      simulation.step();
      entered.await();

      simulation.step(10);
      simulation.execute(new Join());

      assertThat(callback).isNotDone();
      gate.countDown();
    }
  }

  @Test
  void whatACommandOrAReaderThrowsLeavesTheSimulationUsable() {
    try (Simulation simulation = Simulation.start(nudged(dim -> {}), threads(1).build())) {
      assertThatThrownBy(() -> simulation.executeLocal(world -> simulation.snapshot()))
          .isInstanceOf(OutcomeException.class)
          .hasMessageContaining("command executeLocal called snapshot()");
      assertThatThrownBy(() -> simulation.read(world -> world.dimension("c")))
          .isInstanceOf(IllegalArgumentException.class);
      assertThat(simulation.<Object>read(world -> null)).isNull();
      simulation.executeLocal(
          world -> {
            Thread.currentThread().interrupt();
            return null;
          });

      simulation.step();
      assertThat(simulation.failure()).isEmpty();
    }
  }

  @Test
  void watchdogNamesAStuckCommandAndCloseGivesItUp() {
    Simulation simulation =
        Simulation.start(
            nudged(dim -> {}),
            threads(1)
                .watchdogAfter(Duration.ofMillis(20))
                .closeTimeout(Duration.ofMillis(200))
                .build());
    CompletableFuture<String> heard = new CompletableFuture<>();
    simulation.listen(
        Event.SimulationFailed.class, event -> heard.complete(event.value().reason()));
    CompletableFuture<Boolean> stuck = onOwnThread(() -> simulation.executeLocal(world -> hold()));
    await().until(() -> entered.getCount() == 0 && !simulation.stalls().isEmpty());
    CompletableFuture<Outcome<EntityId>> behind = simulation.submit(new Join());

    assertThatThrownBy(simulation::close)
        .hasMessageContainingAll("command executeLocal has held up tick 0", "HostInputTest.hold");

    assertThatThrownBy(stuck::join).hasCauseInstanceOf(SimulationException.class);
    assertThat(behind.join().status()).isEqualTo(Outcome.Status.STOPPED);
    gate.countDown();
    assertThat(heard.join()).startsWith("gave up closing");
  }
}
