package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A main class in a JVM of its own, with its output in files. */
record Jvm(Process process, Path outFile, Path errFile) {
  static Jvm start(Path folder, List<String> jvmOptions, Class<?> main, String... args)
      throws IOException {
    return start(folder, Map.of(), jvmOptions, main, args);
  }

  static Jvm start(
      Path folder,
      Map<String, String> environment,
      List<String> jvmOptions,
      Class<?> main,
      String... args)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(args));
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    return new Jvm(
        builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
  }

  int awaitExit() throws InterruptedException {
    try {
      assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("the JVM has ended").isTrue();
      return process.exitValue();
    } finally {
      process.destroyForcibly();
    }
  }

  Result result() throws InterruptedException, IOException {
    return new Result(awaitExit(), out(), err());
  }

  void kill() throws InterruptedException {
    process.destroyForcibly();
    awaitExit();
  }

  void type(String text) throws IOException {
    process.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
    process.getOutputStream().flush();
  }

  String out() throws IOException {
    return Files.readString(outFile);
  }

  String err() throws IOException {
    return Files.readString(errFile);
  }
}
