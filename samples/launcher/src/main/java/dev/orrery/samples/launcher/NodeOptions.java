package dev.orrery.samples.launcher;

import dev.orrery.Model;
import dev.orrery.SimulationException;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** The options that make a run one of a cluster. */
final class NodeOptions {
  static final int MAX_NODES = 64;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Run as N JVMs on loopback, joined as a cluster.")
  @Nullable Integer count;

  @Option(
      names = "--lend",
      description =
          "Only lend this JVM's cores to the cluster of orrery.cluster.seeds, and leave it at"
              + " Ctrl-C.")
  boolean lends;

  // What --nodes tells each JVM that it starts.

  @Option(names = "--node-number", hidden = true)
  int number;

  @Option(names = "--node-seed", hidden = true)
  String seed = "";

  /** Whether another JVM drives the world, and reports on it. */
  boolean onlyLends() {
    return lends || number > 0;
  }

  static boolean hasSeeds(Settings settings) {
    return !settings
        .config()
        .getValue("orrery.cluster.seeds")
        .unwrapped()
        .toString()
        .matches("\\[?\\s*]?");
  }

  /** Throws for options that do not go together. */
  void check(Settings settings) {
    boolean hasSeeds = hasSeeds(settings);
    if (count != null && (count < 1 || count > MAX_NODES)) {
      throw new IllegalArgumentException(
          "--nodes must be from 1 to " + MAX_NODES + ", not " + count);
    }
    if (count != null && (hasSeeds || lends)) {
      throw new IllegalArgumentException(
          "--nodes makes a cluster of its own, so it takes neither --lend nor"
              + " orrery.cluster.seeds");
    }
    if (lends && !hasSeeds) {
      throw new IllegalArgumentException(
          "--lend needs a cluster; add --set orrery.cluster.seeds=HOST:PORT");
    }
  }

  /** Is a node until the world ends. */
  void lend(Model model, Settings settings) {
    if (number == 0) {
      serve(Simulation.start(model, settings));
      return;
    }
    Thread watcher = new Thread(NodeOptions::endWithParent, "parent-watcher");
    watcher.setDaemon(true);
    watcher.start();
    try {
      serve(
          Simulation.start(
              model, LocalNodes.settingsOf(settings, Objects.requireNonNull(count), number, seed)));
    } catch (SimulationException | IllegalArgumentException e) {
      // The first node has the same to report. If it has not, its own error is the one to read.
      LoggerFactory.getLogger(NodeOptions.class).debug("node {} has ended", number, e);
      endWithParent();
    }
  }

  private static void serve(Simulation simulation) {
    ClusterNode node = ClusterNode.of(simulation);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> leave(simulation), "orrery-shutdown"));
    try (simulation) {
      node.awaitEnd();
    }
  }

  private static void leave(Simulation simulation) {
    if (simulation.status() == Simulation.Status.PAUSED
        || simulation.status() == Simulation.Status.RUNNING) {
      try {
        ClusterNode.of(simulation).leave();
      } catch (IllegalStateException | SimulationException e) {
        System.err.println("error: " + e.getMessage());
      }
    }
  }

  /** Its standard input ends when the JVM that started it does, however that ends. */
  private static void endWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException ended) {
      LoggerFactory.getLogger(NodeOptions.class).debug("standard input has failed", ended);
    }
    System.out.flush();
    Runtime.getRuntime().halt(0);
  }
}
