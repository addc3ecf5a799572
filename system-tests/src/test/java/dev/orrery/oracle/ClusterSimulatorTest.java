package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.FailurePolicy;
import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.disk.Disk;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.thread.Threads;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Runs random models on a cluster, with a seed in charge of every thread, the network and the disk,
 * and holds all that its hosts see to the oracle. {@code -Dsimulator.cluster-seeds=FIRST-LAST} runs
 * other seeds, and one number replays that seed.
 */
class ClusterSimulatorTest {
  private static final String SEEDS = System.getProperty("simulator.cluster-seeds", "1-150");

  /** A seed that fails leaves its threads and actors behind. */
  private static final int MAX_FAILURES = 20;

  /** The watchdog and the hook for the JVM's end are outside the machine's control. */
  private final Settings defaults =
      Settings.builder()
          .tickRate(0)
          .watchdogAfter(Duration.ofDays(1))
          .set("orrery.save.on-exit", "off")
          .build();

  private final Set<Object> mishaps = new HashSet<>();

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // The batch can be made as long as one likes.
  void noLossNoJoinAndNoLeaveBreaksAPromise() {
    long[] ends = Stream.of(SEEDS.split("-")).mapToLong(Long::parseLong).toArray();
    long last = ends[ends.length - 1];
    runAll(LongStream.rangeClosed(ends[0], last));
    if (last - ends[0] >= 149) {
      assertThat(mishaps).containsAll(ClusterMishap.all());
    }
  }

  @Test
  void rareSeedsThatFoundFaultsPass() {
    assertThat(runAll(LongStream.of(340, 9141, 16_682, 16_938))).hasSize(4);
  }

  @Test
  void aNodeThatJoinsDuringASaveGoesOnFromThatSave() {
    duringASave(
        1,
        (cluster, save) -> {
          Machine machine = Machine.current();
          SimulatedNode first = cluster.driver;
          String hash = first.simulation.read(WorldView::stateHash);
          cluster.join();
          machine.runUntil(() -> cluster.ready().size() == 2);
          machine.hang(Set.of());
          machine.runUntil(save::isDone);
          cluster.lose(first);
          cluster.awaitLossesKnown();
          assertThat(cluster.ready().get(0).simulation.<String>read(WorldView::stateHash))
              .isEqualTo(hash);
        });
  }

  @Test
  void aNodeThatIsLostAsItLeavesFailsNoSave() {
    duringASave(
        2,
        (cluster, save) -> {
          Machine machine = Machine.current();
          SimulatedNode follower =
              cluster.ready().stream()
                  .filter(node -> node != cluster.driver)
                  .findAny()
                  .orElseThrow();
          cluster.leave(follower);
          machine.rest(Integer.MAX_VALUE);
          cluster.lose(follower);
          machine.runUntil(save::isDone);
          assertThat(save).isCompleted();
        });
  }

  @Test
  void aRunThatOnlyALostLeaderHasAcceptedGoesOn() {
    Model model = Model.builder().dimension("only", d -> {}).build();
    Rig.start(
            rig ->
                rig.onMachine(
                    1,
                    machine -> {
                      ScriptedCluster cluster =
                          new ScriptedCluster(rig, model, 4, Settings.builder());
                      Simulation host = cluster.simulationOn(3);
                      cluster.lose(0, SimulatedNetwork.Loss.KILLED);
                      AtomicBoolean isFirst = new AtomicBoolean(true);

                      host.runUntil(
                          world -> {
                            if (isFirst.getAndSet(false)) {
                              cluster.lose(1, SimulatedNetwork.Loss.KILLED);
                            }
                            return world.tick() == 3;
                          });

                      assertThat(host.tick()).isEqualTo(3);
                      assertThat(host.status()).isEqualTo(Simulation.Status.PAUSED);
                      cluster.awaitLossesKnown();
                      cluster.closeFrom(3);
                    }))
        .join();
  }

  /** Runs a script that chance seldom brings about, while a save of the leader's host hangs. */
  private void duringASave(
      int nodes, BiConsumer<SimulatedCluster, CompletableFuture<SaveInfo>> script) {
    Settings settings =
        defaults.toBuilder()
            .saveStore(new Disk().store())
            .jobsDueAfter(1)
            .onFailure(FailurePolicy.QUARANTINE)
            .set("orrery.cluster.nodes", Integer.toString(nodes))
            .build();
    Rig.start(
            rig ->
                LongStream.rangeClosed(1, 6)
                    .forEach(
                        seed ->
                            rig.onMachine(
                                seed,
                                machine -> {
                                  Program program =
                                      new Program(Scenario.open(seed, Scenario.Jobs.ALL_DUE));
                                  SimulatedCluster cluster =
                                      new SimulatedCluster(
                                          rig,
                                          program,
                                          settings,
                                          () -> new SimulatedNode.Position(0, 0),
                                          mishaps);
                                  machine.runUntil(() -> cluster.ready().size() == nodes);
                                  cluster.driver =
                                      cluster.ready().stream()
                                          .filter(node -> node.member.leads())
                                          .findAny()
                                          .orElseThrow();
                                  machine.hang(Set.of(Threads.Use.SAVES));
                                  CompletableFuture<SaveInfo> save =
                                      cluster.driver.simulation.save();
                                  machine.rest(Integer.MAX_VALUE);
                                  script.accept(cluster, save);
                                  cluster.ready().get(0).simulation.close();
                                  cluster.awaitEnd();
                                })))
        .join();
  }

  @Test
  void aSeedGivesOneOrderOfWork() {
    assertThat(runAll(LongStream.rangeClosed(1, 10)))
        .doesNotHaveDuplicates()
        .isEqualTo(runAll(LongStream.rangeClosed(1, 10)));
  }

  /** Gives the trace of each seed. It goes on past a seed that fails, and throws at the end. */
  private List<Long> runAll(LongStream seeds) {
    Queue<Long> left = new ArrayDeque<>(seeds.boxed().toList());
    List<Long> traces = new ArrayList<>();
    List<Throwable> failures = new ArrayList<>();
    while (!left.isEmpty() && failures.size() < MAX_FAILURES) {
      try {
        Rig.start(
                rig -> {
                  while (!left.isEmpty()) {
                    traces.add(run(rig, left.remove()));
                  }
                })
            .join();
      } catch (CompletionException e) {
        failures.add(e.getCause());
      }
    }
    if (!failures.isEmpty()) {
      throw new AssertionError(
          failures.stream().map(Throwable::getMessage).collect(Collectors.joining("\n")),
          failures.get(0));
    }
    return traces;
  }

  private long run(Rig rig, long seed) {
    try {
      return rig.onMachine(seed, machine -> new ClusterRun(rig, seed, defaults, mishaps).run());
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "-Dsimulator.cluster-seeds=" + seed + " fails: " + e.getMessage(), e);
    }
  }
}
