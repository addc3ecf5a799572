package dev.orrery.oracle;

import dev.orrery.Model;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.setup.NodeFingerprint;
import dev.orrery.disk.Disk;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.typed.javadsl.Adapter;

/** A journaled cluster on the simulator, whose nodes and disk do only as a test tells them. */
public final class ScriptedCluster {
  final Disk disk = new Disk();

  /** They are named {@code n0}, {@code n1} and so on, and the first leads. */
  final List<SimulatedNode> nodes = new ArrayList<>();

  private final Machine machine = Machine.current();
  private final SimulatedNetwork network = new SimulatedNetwork(machine, fault -> {});

  /** Waits until the world has started on all nodes. */
  public ScriptedCluster(Rig rig, Model model, int size, Settings.Builder given) {
    given
        .tickRate(0)
        .watchdogAfter(Duration.ofDays(1))
        .journal(SaveSettings.Journal.ON)
        .set("orrery.save.on-exit", "off")
        .set("orrery.cluster.nodes", Integer.toString(size));
    while (nodes.size() < size) {
      Settings settings = given.saveStore(disk.mount()).build();
      NodeFingerprint fingerprint =
          new NodeFingerprint((ModelDef) model, null, new ClusterSettings(settings));
      SimulatedNode node =
          new SimulatedNode(
              network.newMember(), model, settings, fingerprint, Adapter.toTyped(rig.system()));
      nodes.add(node);
      node.node.join();
      node.run(() -> node.simulation = node.node.awaitStart());
      machine.runUntil(node.member::isUp);
    }
    machine.runUntil(() -> nodes.stream().allMatch(node -> node.simulation != null));
  }

  public Simulation simulationOn(int node) {
    return nodes.get(node).simulation;
  }

  public void lose(int node, SimulatedNetwork.Loss how) {
    nodes.get(node).member.lose(how);
  }

  public void closeFrom(int node) {
    closeFrom(nodes.get(node));
  }

  public void awaitLossesKnown() {
    machine.runUntil(network::areLossesKnown);
  }

  /** Has one node close the world, and waits until all have ended, the lost ones too. */
  void closeFrom(SimulatedNode closer) {
    closer.simulation.close();
    nodes.stream().filter(SimulatedNode::isLost).forEach(node -> node.member.resume());
    machine.runUntil(() -> nodes.stream().allMatch(node -> node.node.whenDown().isDone()));
  }
}
