package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Dimension;
import dev.orrery.Model;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.setup.NodeFingerprint;
import dev.orrery.disk.Disk;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.runtime.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.junit.jupiter.api.Test;

/** After an anonymous job's callback, no journal has the events, and only a save settles them. */
class EventsAwaitingASaveTest {
  private static final Model MODEL =
      Model.builder()
          .events(Done.class)
          .dimension("only", d -> d.onTick(EventsAwaitingASaveTest::startJob))
          .build();

  private static final Settings SETTINGS =
      Settings.builder()
          .tickRate(0)
          .watchdogAfter(Duration.ofDays(1))
          .set("orrery.save.on-exit", "off")
          .set("orrery.cluster.nodes", "2")
          .build();

  record Done(int answer) {}

  private static void startJob(Dimension dim) {
    if (dim.tick() == 1) {
      dim.startJob(1, context -> 42, (later, outcome) -> later.emit(new Done(outcome.result())));
    }
  }

  @Test
  void areHeardOnceWhereverInThatSaveTheLeaderIsLost() {
    List<Boolean> losses = new ArrayList<>();
    Rig.start(
            rig -> {
              while (!losses.contains(false)) {
                int call = losses.size();
                rig.onMachine(1, machine -> losses.add(loseLeaderAt(call, rig, machine)));
              }
            })
        .join();
    assertThat(losses).hasSizeGreaterThan(10);
  }

  /**
   * Kills the leader at one of its next calls to the disk, and says whether there were that many.
   */
  private static boolean loseLeaderAt(int call, Rig rig, Machine machine) {
    Disk disk = new Disk();
    SimulatedNetwork network = new SimulatedNetwork(machine, fault -> {});
    List<SimulatedNode> nodes = List.of(join(rig, network, disk), join(rig, network, disk));
    machine.runUntil(() -> nodes.stream().allMatch(node -> node.simulation != null));
    SimulatedNode leader = nodes.get(nodes.get(0).member.leads() ? 0 : 1);
    SimulatedNode follower = nodes.get(1 - nodes.indexOf(leader));
    List<Done> heard = new ArrayList<>();
    follower.simulation.listen(Done.class, event -> heard.add(event.value()));
    ClusterNode.of(follower.simulation).placement();

    int fatalCall = disk.calls() + call;
    disk.beforeEachCall(
        () -> {
          if (disk.calls() == fatalCall && !leader.isLost()) {
            leader.member.lose(SimulatedNetwork.Loss.KILLED);
          }
        });
    follower.simulation.step(2);
    machine.runUntil(() -> leader.isLost() || !heard.isEmpty());
    boolean wasLost = leader.isLost();
    disk.beforeEachCall(() -> {});
    machine.runUntil(network::areLossesKnown);

    follower.simulation.step(1);
    follower.simulation.close();
    if (wasLost) {
      leader.member.resume();
    }
    machine.runUntil(() -> nodes.stream().allMatch(node -> node.node.whenDown().isDone()));
    assertThat(heard).as("after a loss at call %s", call).containsExactly(new Done(42));
    return wasLost;
  }

  private static SimulatedNode join(Rig rig, SimulatedNetwork network, Disk disk) {
    Settings settings =
        SETTINGS.toBuilder().saveStore(disk.mount()).set("orrery.save.journal", "on").build();
    NodeFingerprint fingerprint =
        new NodeFingerprint((ModelDef) MODEL, null, new ClusterSettings(settings));
    SimulatedNode node =
        new SimulatedNode(
            network.newMember(), MODEL, settings, fingerprint, Adapter.toTyped(rig.system()));
    node.node.join();
    node.run(() -> node.simulation = node.node.awaitStart());
    return node;
  }
}
