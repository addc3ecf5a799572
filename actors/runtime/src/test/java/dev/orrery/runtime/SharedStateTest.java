package dev.orrery.runtime;

import static dev.orrery.runtime.Models.N;
import static dev.orrery.runtime.Models.WALKER;
import static dev.orrery.runtime.Models.model;
import static dev.orrery.runtime.Models.onOwnThread;
import static dev.orrery.runtime.Models.threads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.DimensionBuilder;
import dev.orrery.Model;
import dev.orrery.Residents;
import dev.orrery.Scores;
import dev.orrery.Snapshot;
import dev.orrery.Storage;
import dev.orrery.World;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedStateTest {
  private static final String COUNTS = "counts";

  private static Model eightOf(Model.Builder model, Consumer<DimensionBuilder> type) {
    model.objectives(COUNTS).dimensionType("t", type);
    IntStream.range(0, 8).forEach(n -> model.dimension("d" + n, "t"));
    return model.build();
  }

  @Test
  void eightDimensionsAddingToOneScoreLoseNothing() {
    Model model =
        eightOf(
            model(),
            d ->
                d.onTick(
                    dim -> {
                      for (int i = 0; i < 10_000; i++) {
                        dim.scores(COUNTS).add("one", 1);
                      }
                    }));
    try (Simulation simulation = Simulation.start(model, threads(8).build())) {
      simulation.step(100);

      assertThat(simulation.snapshot().scores(COUNTS).get("one")).isEqualTo(8_000_000);
    }
  }

  record Packet(int bytes) {}

  @Test
  void packetsCountedByManyDimensionsFromManyThreadsAreExact() {
    Model model =
        eightOf(
            model(),
            d ->
                d.onMessage(
                    Packet.class,
                    (dim, packet) -> {
                      dim.scores(COUNTS).add("packets", 1);
                      dim.scores(COUNTS).add("bytes", packet.bytes());
                    }));
    try (Simulation simulation = Simulation.start(model, threads(4).build())) {
      simulation.resume();

      List<CompletableFuture<Long>> senders =
          IntStream.range(0, 4)
              .mapToObj(
                  sender ->
                      onOwnThread(
                          () ->
                              IntStream.range(0, 10_000)
                                  .mapToObj(n -> simulation.send("d" + n % 8, new Packet(3)))
                                  .toList()
                                  .stream()
                                  .filter(sent -> sent.join().succeeded())
                                  .count()))
              .toList();

      assertThat(senders).extracting(CompletableFuture::join).containsOnly(10_000L);
      assertThat(simulation.snapshot().scores(COUNTS).top(2))
          .containsExactly(new Scores.Entry("bytes", 120_000), new Scores.Entry("packets", 40_000));
    }
  }

  record Withdraw(String to) implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      Scores accounts = world.scores(COUNTS);
      boolean covered = accounts.get("bank") >= 10;
      if (covered) {
        accounts.add("bank", -10);
        accounts.add(to, 10);
      }
      return covered;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void theSameFiveOfEightWithdrawalsSucceed(int threads) {
    Model model =
        eightOf(
            model().commands(Withdraw.class),
            d ->
                d.variables(N)
                    .onTick(
                        dim -> {
                          LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(2_000_000));
                          if (dim.tick() == 1) {
                            dim.submit(new Withdraw(dim.name()));
                          }
                        })
                    .onOutcome(
                        Withdraw.class,
                        (dim, command, outcome) ->
                            dim.variables().add(N, outcome.result() ? 1 : -1)));
    try (Simulation simulation = Simulation.start(model, threads(threads).build())) {
      simulation.execute(Commands.setScore(COUNTS, "bank", 50));

      simulation.step(3);

      Snapshot end = simulation.snapshot();
      assertThat(end.dimensions())
          .extracting(dim -> dim.variables().get(N))
          .containsExactly(1, 1, 1, 1, 1, -1, -1, -1);
      assertThat(end.scores(COUNTS).top(9))
          .extracting(Scores.Entry::score)
          .containsExactly(10L, 10L, 10L, 10L, 10L, 0L);
    }
  }

  /** Only the dimension's own storage holds it, and so it goes when all of the dimension has. */
  record Ballast(int number) {}

  @Test
  void tenThousandDimensionsComeAndGoAndLeaveNoActorOrHeapBehind() {
    Storage<Ballast> hold = Storage.of("hold", Ballast.class);
    Queue<java.lang.ref.WeakReference<Ballast>> ballast = new ConcurrentLinkedQueue<>();
    Model model =
        model()
            .dimension("town", d -> {})
            .dimensionType(
                "dungeon",
                d ->
                    d.storages(hold)
                        .onTick(
                            dim -> {
                              Ballast own = new Ballast(dim.spawn(WALKER).get(N));
                              ballast.add(new java.lang.ref.WeakReference<>(own));
                              dim.storage(hold).put("own", own);
                              dim.submit(
                                  Commands.removeDimension(dim.name(), Residents.moveTo("town")));
                            }))
            .build();
    org.apache.pekko.actor.ActorSystem system = org.apache.pekko.actor.ActorSystem.create("host");
    try (SimulationRuntime runtime = SimulationRuntime.join(system, threads(2).build())) {
      Simulation simulation = runtime.start(model);
      for (int wave = 0; wave < 20; wave++) {
        IntStream.range(0, 500)
            .forEach(n -> simulation.submit(Commands.addDimension("dungeon " + n, "dungeon")));
        simulation.step();
      }

      assertThat(simulation.snapshot().count(WALKER)).isEqualTo(10_000);
      assertThat(simulation.snapshot().dimensions()).hasSize(1);
      await()
          .until(
              () ->
                  ((org.apache.pekko.actor.ExtendedActorSystem) system)
                      .printTree()
                      .lines()
                      .filter(line -> line.contains("dimension-"))
                      .count(),
              count -> count == 1);
      assertThat(ballast).hasSize(10_000);
      await()
          .until(
              () -> {
                System.gc();
                return ballast.stream().allMatch(reference -> reference.get() == null);
              });
    } finally {
      system.terminate();
    }
  }
}
