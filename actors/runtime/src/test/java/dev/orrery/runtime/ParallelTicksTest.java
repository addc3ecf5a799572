package dev.orrery.runtime;

import static dev.orrery.runtime.Models.N;
import static dev.orrery.runtime.Models.WALKER;
import static dev.orrery.runtime.Models.model;
import static dev.orrery.runtime.Models.onOwnThread;
import static dev.orrery.runtime.Models.threads;
import static dev.orrery.runtime.Models.ticking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Admission;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.Stepper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class ParallelTicksTest {
  @Test
  void dimensionsTickAtTheSameTimeOnExactlyTheConfiguredThreads() {
    CyclicBarrier three = new CyclicBarrier(3);
    Set<Thread> used = ConcurrentHashMap.newKeySet();
    Model.Builder model =
        model()
            .dimensionType(
                "t",
                d ->
                    d.onTick(
                        dim -> {
                          used.add(Thread.currentThread());
                          try {
                            three.await(60, TimeUnit.SECONDS);
                          } catch (Exception e) {
                            throw new IllegalStateException(e);
                          }
                        }));
    IntStream.range(0, 9).forEach(i -> model.dimension("d" + i, "t"));

    try (Simulation simulation = Simulation.start(model.build(), threads(3).build())) {
      simulation.step(50);
    }

    assertThat(used).hasSize(3);
  }

  @Test
  void twoDimensionsSwapAllTheirEntitiesInEveryTickAndLoseNone() {
    Model model =
        model()
            .dimensionType(
                "t",
                d ->
                    d.onCreate(dim -> IntStream.range(0, 10_000).forEach(i -> dim.spawn(WALKER)))
                        .onTick(
                            dim ->
                                dim.all(WALKER)
                                    .forEach(
                                        e -> e.teleportTo(dim.name().equals("a") ? "b" : "a"))))
            .dimension("a", "t")
            .dimension("b", "t")
            .build();

    try (Simulation simulation = Simulation.start(model, threads(2).build())) {
      long[] a = sortedIds(simulation.snapshot().dimension("a"));
      long[] b = sortedIds(simulation.snapshot().dimension("b"));
      assertThat(LongStream.concat(LongStream.of(a), LongStream.of(b)).distinct().count())
          .isEqualTo(20_000);

      simulation.runUntil(
          world -> {
            boolean home = world.tick() % 2 == 0;
            assertThat(Arrays.mismatch(sortedIds(world.dimension("a")), home ? a : b))
                .isEqualTo(-1);
            assertThat(Arrays.mismatch(sortedIds(world.dimension("b")), home ? b : a))
                .isEqualTo(-1);
            return world.tick() == 1000;
          });

      Stats stats = simulation.stats();
      assertThat(List.of(stats.ticks(), stats.departed(), stats.arrived(), stats.returned()))
          .containsExactly(1000L, 20_000_000L, 20_000_000L, 0L);
    }
  }

  private static long[] sortedIds(DimensionView dim) {
    return dim.all(WALKER).stream().mapToLong(e -> e.id().value()).sorted().toArray();
  }

  record Ping(int n) {}

  @Test
  void hashIsTheSameAtEveryTickOnAnyThreadCountDespiteRandomDelays() {
    Runnable dawdle = () -> LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(300_000));
    Model.Builder builder =
        model()
            .dimensionType(
                "t",
                d ->
                    d.variables(N)
                        .onMessage(
                            Ping.class,
                            (dim, ping) ->
                                dim.variables().set(N, dim.variables().get(N) * 31 + ping.n()))
                        .onTick(
                            dim -> {
                              dawdle.run();
                              RandomStream random = dim.random("r");
                              dim.spawn(WALKER).set(N, random.nextInt(100));
                              dim.all(WALKER).stream()
                                  .filter(e -> random.chance(0.1))
                                  .forEach(e -> e.teleportTo("d" + random.nextInt(13)));
                            })
                        .admit(
                            (dim, e, source) ->
                                dim.random("r").chance(0.7)
                                    ? Admission.ADMIT
                                    : Admission.refuse("no"))
                        .onArrival(
                            (dim, e) -> {
                              dawdle.run();
                              dim.send("d0", new Ping(e.get(N)));
                            })
                        .onReturn((dim, e, refusal) -> dim.send("d0", new Ping(e.add(N, 1)))));
    IntStream.range(0, 12).forEach(i -> builder.dimension("d" + i, "t"));
    Model model = builder.build();

    List<String> expected = hashes(LocalSimulation.start(model, 5));

    for (int count : new int[] {1, 2, 16}) {
      assertThat(hashes(Simulation.start(model, threads(count).seed(5).build())))
          .as("%s threads", count)
          .isEqualTo(expected);
    }
  }

  private static List<String> hashes(Stepper stepper) {
    List<String> hashes = new ArrayList<>();
    try (stepper) {
      stepper.runUntil(world -> hashes.add(world.stateHash()) && world.tick() == 40);
    }
    return hashes;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void handleSmuggledToAnotherDimensionFailsAndNamesTheOwner(int count) {
    AtomicReference<Entity> smuggled = new AtomicReference<>();
    Model model =
        model()
            .dimension("owner", d -> d.onTick(dim -> smuggled.set(dim.spawn(WALKER))))
            .dimension(
                "thief",
                d -> d.onTick(dim -> Optional.ofNullable(smuggled.get()).ifPresent(e -> e.get(N))))
            .build();

    try (Simulation simulation = Simulation.start(model, threads(count).build())) {
      assertThatThrownBy(() -> simulation.step(2))
          .hasMessageContaining("a walker handle belongs to onTick of dimension \"owner\"")
          .hasMessageContaining("but onTick of dimension \"thief\" used it");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8})
  void handleSmuggledToAUsersThreadFailsWhileItsHookStillRuns(int count) {
    Model model =
        ticking(
            dim -> {
              Entity e = dim.spawn(WALKER);
              List<Supplier<Object>> uses =
                  List.of(() -> e.get(N), () -> e.add(N, 1), () -> dim.spawn(WALKER), e::id);
              uses.forEach(
                  use ->
                      assertThatThrownBy(onOwnThread(use)::join)
                          .hasMessageContaining(
                              "belongs to onTick of dimension \"a\" in tick 1, but thread \"user\""
                                  + " used it"));
            });

    try (Simulation simulation = Simulation.start(model, threads(count).build())) {
      simulation.step();
      assertThat(simulation.snapshot().dimension("a").all(WALKER))
          .extracting(e -> e.get(N))
          .containsExactly(0);
    }
  }

  @Test
  void logLinesCarryTheDimensionAndTheTick() {
    Logger logger = LoggerFactory.getLogger("model");
    Model model =
        model()
            .dimension("a", d -> d.onTick(dim -> logger.info("hello")))
            .dimension("b", "a")
            .build();

    try (CapturedLog log = new CapturedLog();
        Simulation simulation = Simulation.start(model, threads(1).build())) {
      simulation.step(2);
      simulation.runUntil(
          world -> {
            logger.info("hello");
            return true;
          });
      assertThat(log.lines)
          .filteredOn(line -> line.endsWith("hello"))
          .containsExactlyInAnyOrder(
              "a 1 hello", "b 1 hello", "a 2 hello", "b 2 hello", "null null hello");
    }
  }
}
