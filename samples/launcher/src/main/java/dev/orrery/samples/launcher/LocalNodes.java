package dev.orrery.samples.launcher;

import dev.orrery.Model;
import dev.orrery.SimulationException;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.bench.SeedPorts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * The other JVMs of {@code --nodes}: copies of this one's command, which lend their cores to its
 * cluster.
 */
final class LocalNodes implements AutoCloseable {
  private static final long EXIT_SECONDS = 10;

  private final List<Process> children = new ArrayList<>();

  private final String address = SeedPorts.freeAddress();
  private final int count;

  LocalNodes(int count) {
    this.count = count;
  }

  /**
   * Starts the others, with this JVM's options and the arguments that it was given, and then its
   * own node.
   */
  Simulation start(Model model, Settings settings, List<String> arguments) {

    IntStream.rangeClosed(2, count).forEach(number -> children.add(spawn(number, arguments)));
    Thread starter = Thread.currentThread();
    CompletableFuture<?> watch =
        CompletableFuture.anyOf(
                children.stream().map(Process::onExit).toArray(CompletableFuture<?>[]::new))
            .thenRun(starter::interrupt);
    try {
      return Simulation.start(model, settingsOf(settings, count, 1, address));
    } catch (SimulationException e) {
      if (e.getCause() instanceof InterruptedException) {
        throw new IllegalStateException("another node's JVM ended before the world had started", e);
      }
      throw e;
    } finally {
      watch.cancel(false);
      Thread.interrupted();
    }
  }

  @Override
  public void close() {
    for (Process child : children) {
      try {
        child.getOutputStream().close();
      } catch (IOException alreadyEnded) {
        child.destroyForcibly();
      }
    }
    children.forEach(
        child ->
            child
                .onExit()
                .completeOnTimeout(child, EXIT_SECONDS, TimeUnit.SECONDS)
                .join()
                .destroyForcibly());
  }

  /** Those of the node with that number, from 1. The first is at the seed. */
  static Settings settingsOf(Settings settings, int count, int number, String seed) {
    return settings.toBuilder()
        .set("orrery.cluster.seeds", seed)
        .set("orrery.cluster.address", number == 1 ? seed : "127.0.0.1:0")
        .set("orrery.cluster.name", "node-" + number)
        .set("orrery.cluster.nodes", Integer.toString(count))
        // The report is made of the final state.
        .set("orrery.cluster.snapshot-on-close", "1024GiB")
        .build();
  }

  private Process spawn(int number, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED"));
    // A debugger's port, or a recording's file, is for one JVM.
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> !option.matches("-(agent|javaagent|XX:StartFlightRecording).*"))
        .forEach(command::add);
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            Launcher.class.getName(),
            arguments.get(0),
            "--node-number=" + number,
            "--node-seed=" + address));
    command.addAll(arguments.subList(1, arguments.size()));
    try {
      return new ProcessBuilder(command)
          .redirectOutput(ProcessBuilder.Redirect.INHERIT)
          .redirectError(ProcessBuilder.Redirect.INHERIT)
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
