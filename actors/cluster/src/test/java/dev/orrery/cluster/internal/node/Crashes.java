package dev.orrery.cluster.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.cluster.internal.host.ClusterConnection;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.SimulationClient;
import java.time.Duration;

/** Stops a node within this JVM, which no user can. Tests in separate JVMs kill theirs. */
public final class Crashes {
  private Crashes() {}

  public static void crash(Simulation simulation) {
    Node node = nodeOf(simulation);
    node.cutOff();
    node.whenDown().join();
  }

  /** What Pekko does when an Error strikes one of its own threads. */
  public static void endActorSystem(Simulation simulation) {
    Node node = nodeOf(simulation);
    node.context.system().terminate();
    assertThat(node.whenDown()).as("the node's end").succeedsWithin(Duration.ofSeconds(25));
  }

  private static Node nodeOf(Simulation simulation) {
    return (Node) ((ClusterConnection) ((SimulationClient) simulation).connection).owner();
  }
}
