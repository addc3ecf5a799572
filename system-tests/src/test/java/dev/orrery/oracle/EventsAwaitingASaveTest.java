package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Dimension;
import dev.orrery.Model;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.disk.Disk;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.thread.Threads.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After an anonymous job's callback, no journal has the events, and only a save settles them. */
class EventsAwaitingASaveTest {
  private static final Model MODEL =
      Model.builder()
          .events(Done.class)
          .dimension("only", d -> d.onTick(EventsAwaitingASaveTest::startJob))
          .build();

  record Done(int answer) {}

  private static void startJob(Dimension dim) {
    if (dim.tick() == 1) {
      dim.startJob(1, context -> 42, (later, outcome) -> later.emit(new Done(outcome.result())));
    }
  }

  @Test
  void areHeardOnceWhereverInThatSaveTheLeaderIsLost() {
    loseTheLeaderAtEachCall(run -> () -> run.follower.simulation.step(2));
  }

  @ParameterizedTest
  @CsvSource({"ONCE_AFTER_ITS_WORK, 0", "ONCE, 1", "FOR_GOOD, 2"})
  void areHeardOnceIfThatSaveFailsAsItIsPublishedAndTheLeaderIsLostInTheNext(
      Disk.Fault how, int callsAfterTheLink) {
    loseTheLeaderAtEachCall(
        run -> {
          run.failTheSave(how, FailingDisk.LINK_OF_A_MANIFEST, callsAfterTheLink);
          run.disk.heal();
          return run.follower.simulation::save;
        });
  }

  @Test
  void areHeardOnceIfTheLeaderLeavesBeforeThatSave() {
    script(
        run -> {
          run.machine.hang(Set.of(Use.JOURNAL));
          run.follower.simulation.step(2);
          ClusterNode.of(run.leader.simulation).leave();
        });
  }

  @Test
  void areHeardOnceIfALeaderThatCannotSaveLeaves() {
    script(
        run -> {
          run.failTheSave(Disk.Fault.FOR_GOOD, FailingDisk.ANY_CALL, 0);
          ClusterNode.of(run.leader.simulation).leave();
        });
  }

  /** Each run is prepared by the argument, which gives the call that leads to a save. */
  private static void loseTheLeaderAtEachCall(Function<Run, Runnable> prepare) {
    List<Boolean> losses = new ArrayList<>();
    Rig.start(
            rig -> {
              while (!losses.contains(false)) {
                script(rig, run -> losses.add(run.loseLeaderAt(losses.size(), prepare.apply(run))));
              }
            })
        .join();
    assertThat(losses).hasSizeGreaterThan(10);
  }

  private static void script(Consumer<Run> script) {
    Rig.start(rig -> script(rig, script)).join();
  }

  private static void script(Rig rig, Consumer<Run> script) {
    rig.onMachine(
        1,
        machine -> {
          Run run = new Run(rig);
          script.accept(run);
          run.follower.simulation.step(1);
          run.cluster.closeFrom(run.follower);
          assertThat(run.heard).as(run.story).containsExactly(new Done(42));
        });
  }

  /** Two nodes, of which the one that does not lead listens. */
  private static final class Run {
    final Machine machine = Machine.current();
    final List<Done> heard = new ArrayList<>();
    final ScriptedCluster cluster;
    final FailingDisk disk;
    final SimulatedNode leader;
    final SimulatedNode follower;
    String story = "the events";

    Run(Rig rig) {
      cluster = new ScriptedCluster(rig, MODEL, 2, Settings.builder());
      disk = new FailingDisk(cluster.disk);
      leader = cluster.nodes.get(0);
      follower = cluster.nodes.get(1);
      follower.simulation.listen(Done.class, event -> heard.add(event.value()));
      ClusterNode.of(follower.simulation).placement();
    }

    void failTheSave(Disk.Fault how, String firstCall, int callsLater) {
      disk.fail(leader, Use.SAVES, how, firstCall, callsLater);
      follower.simulation.step(2);
      machine.runUntil(() -> follower.simulation.saveStats().failed() > 0);
      assertThat(heard).isEmpty();
    }

    /** Kills the leader at one of the disk's next calls, and says whether there were that many. */
    boolean loseLeaderAt(int call, Runnable causeOfTheSave) {
      story = "the events after a loss at call " + call;
      int fatalCall = cluster.disk.calls() + call;
      cluster.disk.beforeEachCall(
          () -> {
            if (cluster.disk.calls() == fatalCall && !leader.isLost()) {
              leader.member.lose(SimulatedNetwork.Loss.KILLED);
            }
          });
      causeOfTheSave.run();
      machine.runUntil(() -> leader.isLost() || !heard.isEmpty());
      cluster.disk.beforeEachCall(() -> {});
      cluster.awaitLossesKnown();
      return leader.isLost();
    }
  }
}
