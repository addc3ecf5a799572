package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Nodes of one cluster of {@link Host}s, each a JVM of its own. */
final class Jvms implements AutoCloseable {
  private final Path logs;
  private final Map<String, String> settings;
  private final List<Jvm> all = new ArrayList<>();

  /** One node. */
  record Jvm(
      String name, String address, Process process, BlockingQueue<String> answers, Path log) {
    void tell(String order) {
      PrintWriter in = new PrintWriter(process.getOutputStream(), true, StandardCharsets.UTF_8);
      in.println(order);
    }

    String answer() {
      await()
          .atMost(Duration.ofSeconds(90))
          .pollInterval(Duration.ofMillis(10))
          .untilAsserted(
              () ->
                  assertThat(answers)
                      .as(() -> name + " answers. Its log:\n" + logText())
                      .isNotEmpty());
      return answers.remove();
    }

    String ask(String order) {
      tell(order);
      return answer();
    }

    String logText() {
      try {
        return Files.readString(log);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  Jvms(Path logs, Map<String, String> settings) {
    this.logs = logs;
    this.settings = settings;
  }

  /** Starts the first nodes, and waits for their world. The first of them has the clock. */
  List<Jvm> found(int count) {
    List<String> addresses = Stream.generate(Ports::nextAddress).limit(count).toList();
    List<Jvm> first =
        addresses.stream()
            .map(address -> start(address, addresses.get(0), Map.of("cluster.nodes", "" + count)))
            .toList();
    first.forEach(
        node ->
            assertThat(node.answer())
                .as(() -> first.stream().map(Jvm::logText).collect(Collectors.joining("\n")))
                .isEqualTo("started"));
    return first;
  }

  /** Starts one more, which asks the living for the way in. */
  Jvm add(Map<String, String> own) {
    return start(
        Ports.nextAddress(),
        living().stream().map(Jvm::address).collect(Collectors.joining(",")),
        own);
  }

  /** Oldest first. */
  List<Jvm> living() {
    return all.stream().filter(node -> node.process.isAlive()).toList();
  }

  @Override
  public void close() {
    all.forEach(node -> node.process.destroyForcibly().onExit().join());
  }

  private Jvm start(String address, String seeds, Map<String, String> own) {
    String name = "n" + all.size();
    Map<String, String> values =
        new TreeMap<>(
            Map.of(
                "threads",
                "2",
                "tick-rate",
                "0",
                "cluster.lost-after",
                "3s",
                "cluster.name",
                name,
                "cluster.address",
                address,
                "cluster.seeds",
                seeds));
    values.putAll(settings);
    values.putAll(own);
    // These start soonest, and leave the cores to the others.
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-Xmx512m"));
    values.forEach((key, value) -> command.add("-Dorrery." + key + "=" + value));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Host.class.getName()));
    try {
      Path log = Files.createTempFile(logs, name, ".log");
      Jvm node =
          new Jvm(
              name,
              address,
              new ProcessBuilder(command).redirectErrorStream(true).start(),
              new LinkedBlockingQueue<>(),
              log);
      new Thread(() -> listenTo(node)).start();
      all.add(node);
      return node;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void listenTo(Jvm node) {
    try (BufferedReader lines = node.process.inputReader(StandardCharsets.UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.startsWith("> ")) {
          node.answers.add(line.substring(2));
        } else if (!line.contains(" DEBUG ")) {
          Files.writeString(node.log, line + "\n", StandardOpenOption.APPEND);
        }
      }
      node.answers.add("it has ended. Its log:\n" + node.logText());
    } catch (IOException killed) {
      node.answers.add("its output has ended: " + killed);
    }
  }
}
