package dev.orrery.runtime;

import static dev.orrery.runtime.Models.N;
import static dev.orrery.runtime.Models.WALKER;
import static dev.orrery.runtime.Models.model;
import static dev.orrery.runtime.Models.threads;
import static dev.orrery.runtime.Models.ticking;
import static dev.orrery.runtime.Models.waitAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.HookException;
import dev.orrery.Model;
import java.time.Duration;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the threads share parallel loops and slow dimensions. */
class SharedWorkTest {
  private static Model.Builder crowds(
      int dimensions, BiConsumer<Dimension, Collection<Entity>> body) {
    Model.Builder model =
        model()
            .dimensionType(
                "t",
                d ->
                    d.onCreate(
                            dim -> IntStream.range(0, 96).forEach(n -> dim.spawn(WALKER).set(N, n)))
                        .onTick("loop", dim -> dim.inParallel(WALKER, body)));
    IntStream.range(0, dimensions).forEach(i -> model.dimension("d" + i, "t"));
    return model;
  }

  private static int firstOf(Collection<Entity> walkers) {
    return walkers.iterator().next().get(N);
  }

  @Test
  void partsOfOneDimensionRunAtOnceOnExactlyTheConfiguredThreads() {
    Phaser three = new Phaser(3);
    Set<Thread> used = ConcurrentHashMap.newKeySet();
    Model.Builder model =
        crowds(
            1,
            (part, walkers) -> {
              used.add(Thread.currentThread());
              int phase = three.arrive();
              assertThatCode(() -> three.awaitAdvanceInterruptibly(phase, 60, TimeUnit.SECONDS))
                  .doesNotThrowAnyException();
            });

    try (Simulation simulation = Simulation.start(model.build(), threads(3).build())) {
      simulation.step(50);
    }

    assertThat(used).hasSize(3).allMatch(thread -> thread.getName().startsWith("orrery-tick-"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void loopsInMoreDimensionsThanThreadsAllEnd(int count) {
    Set<Thread> used = ConcurrentHashMap.newKeySet();
    Model.Builder model =
        crowds(
            12,
            (part, walkers) -> {
              used.add(Thread.currentThread());
              walkers.forEach(walker -> walker.add(N, 1));
            });

    try (Simulation simulation = Simulation.start(model.build(), threads(count).build())) {
      simulation.step(200);

      assertThat(simulation.snapshot().dimensions())
          .allMatch(dim -> firstOf(dim.all(WALKER)) == 200);
    }
    assertThat(used).hasSizeLessThanOrEqualTo(count);
  }

  @Test
  void failureIsThatOfTheFirstPartEvenIfALaterOneFailsSooner() {
    CountDownLatch laterHasFailed = new CountDownLatch(1);
    Model.Builder model =
        crowds(
            1,
            (part, walkers) -> {
              if (firstOf(walkers) == 0) {
                waitAt(laterHasFailed);
              }
              laterHasFailed.countDown();
              throw new IllegalStateException("at " + firstOf(walkers));
            });

    try (Simulation simulation = Simulation.start(model.build(), threads(2).build())) {
      assertThatThrownBy(simulation::step)
          .isInstanceOf(HookException.class)
          .hasRootCauseMessage("at 0");
    }
  }

  @Test
  void watchdogShowsThePartThatIsStuckOnAnotherThread() {
    CountDownLatch helped = new CountDownLatch(1);
    CountDownLatch gate = new CountDownLatch(1);
    AtomicReference<Thread> hookThread = new AtomicReference<>();
    Consumer<Dimension> tick =
        dim -> {
          hookThread.set(Thread.currentThread());
          dim.inParallel(
              Box.sized(200, 200),
              (part, tile) -> {
                if (hookThread.get() == Thread.currentThread()) {
                  waitAt(helped);
                } else {
                  getStuck(helped, gate);
                }
              });
        };
    Settings settings = threads(2).watchdogAfter(Duration.ofMillis(20)).build();

    try (Simulation simulation = Simulation.start(ticking(tick), settings)) {
      simulation.resume();
      await()
          .until(
              () ->
                  simulation.stalls().stream()
                      .anyMatch(stall -> stall.stack().toString().contains("getStuck")));
      gate.countDown();
    }
  }

  private static void getStuck(CountDownLatch entered, CountDownLatch gate) {
    entered.countDown();
    waitAt(gate);
  }

  @Test
  void slowestDimensionStartsAmongTheFirst() {
    int dimensions = 20;
    AtomicInteger started = new AtomicInteger();
    AtomicInteger turnOfSlowest = new AtomicInteger();
    Model.Builder model =
        model().dimensionType("quick", d -> d.onTick(dim -> started.incrementAndGet()));
    IntStream.range(1, dimensions).forEach(i -> model.dimension("d" + i, "quick"));
    model.dimension(
        "slowest",
        d ->
            d.onTick(
                dim -> {
                  turnOfSlowest.set(started.getAndIncrement() % dimensions);
                  LockSupport.parkNanos(2_000_000);
                }));

    try (Simulation simulation = Simulation.start(model.build(), threads(2).build())) {
      simulation.resume();
      // By its ordinal it would be one of the last two, in every tick.
      await().until(() -> simulation.tick() > 1 && turnOfSlowest.get() < 2);
    }
  }
}
