package dev.orrery.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that some tests need. */
final class Programs {
  private Programs() {}

  /** Finds one on the PATH. Without it the test is skipped, unless the build requires them all. */
  static Path need(String... names) {
    Optional<Path> found =
        Stream.of(names)
            .flatMap(
                name ->
                    Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();
    String missing = names[0] + " is not on the PATH";
    if (found.isEmpty()) {
      assertThat(Boolean.getBoolean("require.programs")).as(missing).isFalse();
      System.err.println("Skipping a test of the inspector: " + missing + ".");
    }
    assumeTrue(found.isPresent(), missing);
    return found.orElseThrow();
  }

  /** Runs promtool, and gives what it printed, if it succeeds. */
  static String promtool(String input, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(need("promtool").toString()).redirectErrorStream(true);
    command.command().addAll(List.of(arguments));
    Process process = command.start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
