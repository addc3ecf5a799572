package dev.orrery.samples;

import dev.orrery.WorldView;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.runtime.Simulation;

/** One program for every node of a cluster. The settings say which cluster, and which node. */
public final class Fleet {
  private Fleet() {}

  /**
   * The node that is given a number of ticks drives the world. The others only lend their cores.
   */
  public static void main(String[] args) {
    try (Simulation simulation = Simulation.start(Caravans.model())) {
      if (args.length == 0) {
        ClusterNode.of(simulation).awaitEnd();
      } else {
        simulation.step(Long.parseLong(args[0]));
        System.out.println(
            simulation.read(WorldView::stateHash)
                + " on "
                + ClusterNode.of(simulation).placement());
      }
    }
  }
}
