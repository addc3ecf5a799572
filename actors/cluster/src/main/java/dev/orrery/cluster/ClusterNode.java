package dev.orrery.cluster;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.host.ClusterConnection;
import dev.orrery.cluster.internal.host.NodeHandle;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.SimulationClient;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * This JVM's part in a cluster's simulation. Any thread may call it. Only Orrery implements this.
 */
public interface ClusterNode {
  /**
   * The node that a simulation is on.
   *
   * @throws IllegalArgumentException if its settings had no {@code orrery.cluster.seeds}
   */
  static ClusterNode of(Simulation simulation) {
    if (Objects.requireNonNull(simulation, "simulation") instanceof SimulationClient client
        && client.connection instanceof ClusterConnection connection) {
      return new NodeHandle(client, connection);
    }
    throw new IllegalArgumentException("this simulation is in one JVM; see orrery.cluster.seeds");
  }

  /** {@code orrery.cluster.name}. */
  String name();

  /** Whether the clock is here for now, and with it the inspector and the recordings. */
  boolean hasClock();

  /**
   * The names of the dimensions on each node, by the node's name, as of the next boundary. The
   * clock's node is the first.
   */
  Map<String, List<String>> placement();

  /**
   * Waits until the simulation is closed, from any node, or this node has left. It is all that a
   * node needs to do if it only lends its cores.
   *
   * @throws SimulationException if the simulation fails, or this node is cut off from the rest
   */
  void awaitEnd();

  /**
   * Hands this node's dimensions to the others at a boundary, and leaves while the world goes on.
   * The simulation then counts as closed here.
   *
   * @throws IllegalStateException if it is the only node, or if an anonymous job is still pending
   *     here after {@code orrery.close-timeout}. It then stays.
   */
  void leave();
}
