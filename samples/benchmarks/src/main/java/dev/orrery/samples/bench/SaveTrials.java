package dev.orrery.samples.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs each world's trial in fresh JVMs, once for all the rows that it has figures for. */
final class SaveTrials {
  private final Map<SaveWorld, List<List<Figure>>> forks = new EnumMap<>(SaveWorld.class);

  private record Figure(String name, double ours, double baseline) {}

  Measurement measure(boolean quick, SaveWorld world, String name, String unit) {
    long memory =
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
    if (memory < (world.heapGb + 2L) << 30) {
      return new Measurement(
          Double.NaN,
          Double.NaN,
          Double.NaN,
          "not run: it needs " + (world.heapGb + 2) + " GiB of memory");
    }
    List<List<Figure>> figures =
        forks
            .computeIfAbsent(
                world, unused -> Stream.generate(() -> fork(world)).limit(quick ? 1 : 5).toList())
            .stream()
            .map(fork -> fork.stream().filter(figure -> figure.name.equals(name)).toList())
            .toList();
    List<Double> ratios =
        figures.stream()
            .map(fork -> median(fork.stream(), figure -> figure.ours / figure.baseline))
            .toList();
    String detail =
        String.format(
            Locale.ROOT,
            "%,.2f %s, against %,.2f",
            median(figures.stream().flatMap(List::stream), Figure::ours),
            unit,
            median(figures.stream().flatMap(List::stream), Figure::baseline));
    return new Measurement(
        Measurement.median(ratios), Collections.min(ratios), Collections.max(ratios), detail);
  }

  private static double median(Stream<Figure> figures, Function<Figure, Double> part) {
    return Measurement.median(figures.map(part).toList());
  }

  private static List<Figure> fork(SaveWorld world) {
    String heap = world.heapGb + "g";
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xms" + heap,
            "-Xmx" + heap,
            "-XX:+AlwaysPreTouch",
            "-cp",
            System.getProperty("java.class.path"),
            SaveTrial.class.getName(),
            world.name());
    try {
      Process process = command.redirectErrorStream(true).start();
      Thread killer = new Thread(process::destroy);
      Runtime.getRuntime().addShutdownHook(killer);
      List<String> lines;
      try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
        lines = out.lines().toList();
      }
      Duel.check(process.onExit().join().exitValue() == 0, String.join("\n", lines));
      Runtime.getRuntime().removeShutdownHook(killer);
      return lines.stream()
          .filter(line -> line.startsWith("figure "))
          .map(line -> line.split(" ", -1))
          .map(
              words ->
                  new Figure(words[1], Double.parseDouble(words[2]), Double.parseDouble(words[3])))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
