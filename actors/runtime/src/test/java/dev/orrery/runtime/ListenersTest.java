package dev.orrery.runtime;

import static dev.orrery.runtime.Models.threads;
import static dev.orrery.runtime.Models.ticking;
import static dev.orrery.runtime.Models.waitAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Event;
import dev.orrery.HookException;
import dev.orrery.Listener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ListenersTest {
  private final CountDownLatch gate = new CountDownLatch(1);
  private final List<String> heard = new CopyOnWriteArrayList<>();

  @AfterEach
  void openGate() {
    gate.countDown();
  }

  @Test
  void slowListenerStallsNobodyAndIsToldOfItsGapInPlace() {
    List<Long> quick = new CopyOnWriteArrayList<>();
    try (Simulation simulation =
        Simulation.start(ticking(dim -> {}), threads(1).listenerQueueLimit(3).build())) {
      simulation.listen(
          Event.TickEnded.class,
          new Listener<>() {
            @Override
            public void onEvent(Event<Event.TickEnded> event) {
              waitAt(gate);
              heard.add("tick " + event.tick());
            }

            @Override
            public void onGap(Gap gap) {
              heard.add(gap.events() + " from " + gap.firstTick() + " to " + gap.lastTick());
            }
          });
      simulation.step(1000);
      simulation.listen(Event.TickEnded.class, event -> quick.add(event.tick()));
      simulation.step();
      await().until(() -> quick.contains(1001L));

      gate.countDown();
      await().until(() -> heard.size() == 4);
      simulation.step();
    }

    assertThat(heard)
        .containsExactly("tick 1", "tick 2", "tick 3", "998 from 4 to 1001", "tick 1002");
  }

  @Test
  void listenerOnAPoolOfTheHostsHearsOneEventAtATimeInOrder() {
    ExecutorService pool = Executors.newFixedThreadPool(4, work -> new Thread(work, "host"));
    List<Long> ticks = Collections.synchronizedList(new ArrayList<>());
    Set<String> names = ConcurrentHashMap.newKeySet();
    try (Simulation simulation = Simulation.start(ticking(dim -> {}), threads(2).build())) {
      simulation.listen(
          Record.class,
          pool,
          event -> {
            names.add(Thread.currentThread().getName());
            ticks.add(event.tick());
          });

      simulation.step(5000);

      await().until(() -> ticks.size() == 5000);
      assertThat(ticks).isSorted();
      assertThat(names).containsExactly("host");
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void executorThatRunsInTheCallOrRefusesStallsNoTick() {
    try (CapturedLog log = new CapturedLog();
        Simulation simulation = Simulation.start(ticking(dim -> {}), threads(1).build())) {
      simulation.listen(Record.class, Runnable::run, event -> waitAt(gate));
      simulation.listen(
          Record.class,
          work -> {
            throw new RejectedExecutionException("shut down");
          },
          event -> heard.add("never"));

      simulation.step(100);

      await().until(() -> log.lines.stream().anyMatch(line -> line.contains("refused it")));
      assertThat(heard).isEmpty();
    }
  }

  @Test
  void listenerMayCallAndCloseItsSimulation() {
    Simulation simulation = Simulation.start(ticking(dim -> {}), threads(1).build());
    simulation.listen(
        Event.TickEnded.class,
        event -> {
          if (event.tick() == 3) {
            heard.add("caught up " + (simulation.tick() >= 3 && simulation.snapshot().tick() >= 3));
            simulation.close();
            heard.add("closed");
          }
        });

    simulation.run();

    await().untilAsserted(() -> assertThat(heard).containsExactly("caught up true", "closed"));
  }

  @Test
  void closeWaitsForAListenerOnlyUntilItsDeadline() {
    try (CapturedLog log = new CapturedLog()) {
      Simulation simulation =
          Simulation.start(
              ticking(dim -> {}), threads(1).closeTimeout(Duration.ofSeconds(1)).build());
      simulation.listen(Record.class, event -> waitAt(gate));
      simulation.step();

      simulation.close();

      assertThat(log.lines).anyMatch(line -> line.contains("still at work"));
    }
  }

  @Test
  void failureThatNoCallerSeesIsHeard() {
    Simulation simulation =
        Simulation.start(ticking(dim -> Objects.checkIndex(0, 0)), threads(1).build());
    simulation.listen(
        Event.SimulationFailed.class,
        event -> heard.add(simulation.status() + " " + event.value().reason()));

    simulation.resume();

    await().until(() -> !heard.isEmpty());
    assertThat(heard.get(0)).startsWith("FAILED onTick of dimension \"a\" failed in tick 1");
    assertThatThrownBy(simulation::close).isInstanceOf(HookException.class);
  }
}
