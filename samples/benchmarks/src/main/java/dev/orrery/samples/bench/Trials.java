package dev.orrery.samples.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a trial in fresh JVMs, once for all the rows that it has figures for. */
final class Trials {
  private static final String QUICK = "bench.quick";

  private final Class<?> main;
  private final int heapMb;
  private final String[] arguments;
  private @Nullable List<List<Figure>> forks;

  private record Figure(String name, double ours, double baseline) {}

  Trials(Class<?> main, int heapGb, String... arguments) {
    this(heapGb << 10, main, arguments);
  }

  private Trials(int heapMb, Class<?> main, String... arguments) {
    this.main = main;
    this.heapMb = heapMb;
    this.arguments = arguments;
  }

  /** A trial with a heap in MiB. */
  static Trials inSmallHeap(Class<?> main, int heapMb, String... arguments) {
    return new Trials(heapMb, main, arguments);
  }

  /** The ratio to a trial that needs a JVM of its own. The two take turns, and give one figure. */
  Measurement over(Trials baseline, boolean quick, String name, String unit) {
    if (forks == null && baseline.fits()) {
      forks =
          Stream.generate(
                  () ->
                      List.of(
                          new Figure(
                              name, fork(quick).get(0).ours, baseline.fork(quick).get(0).ours)))
              .limit(quick ? 1 : 5)
              .toList();
    }
    return (forks == null ? baseline : this).ratio(quick, name, unit);
  }

  private boolean fits() {
    long memory =
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
    return memory >= (heapMb + 2048L) << 20;
  }

  /** In a trial: how many rounds to make, which is fewer if the run is to be quick. */
  static int rounds(int ifQuick, int otherwise) {
    return Boolean.getBoolean(QUICK) ? ifQuick : otherwise;
  }

  /** In a trial: starts one more JVM, which should end when its standard input does. */
  static Process startHelper(Class<?> main, String... arguments) throws IOException {
    ProcessBuilder command = javaWith("-Xmx1g", main.getName());
    command.command().addAll(List.of(arguments));
    return command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  private static ProcessBuilder javaWith(String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"));
    command.command().addAll(List.of(arguments));
    return command;
  }

  /** How a trial hands over one round's figure. */
  static void report(String name, double ours, double baseline) {
    System.out.println("figure " + name + " " + ours + " " + baseline);
  }

  Measurement ratio(boolean quick, String name, String unit) {
    return measure(quick, name, unit, figure -> figure.ours / figure.baseline);
  }

  Measurement difference(boolean quick, String name, String unit) {
    return measure(quick, name, unit, figure -> figure.ours - figure.baseline);
  }

  private Measurement measure(
      boolean quick, String name, String unit, Function<Figure, Double> compare) {
    if (!fits()) {
      return Measurement.notRun("it needs " + ((heapMb >> 10) + 2) + " GiB of memory");
    }
    if (forks == null) {
      forks = Stream.generate(() -> fork(quick)).limit(quick ? 1 : 5).toList();
    }
    List<List<Figure>> figures =
        forks.stream()
            .map(fork -> fork.stream().filter(figure -> figure.name.equals(name)).toList())
            .toList();
    List<Double> results = figures.stream().map(fork -> median(fork.stream(), compare)).toList();
    String detail =
        String.format(
            Locale.ROOT,
            "%,.2f %s, against %,.2f",
            median(figures.stream().flatMap(List::stream), Figure::ours),
            unit,
            median(figures.stream().flatMap(List::stream), Figure::baseline));
    return new Measurement(
        Measurement.median(results), Collections.min(results), Collections.max(results), detail);
  }

  private static double median(Stream<Figure> figures, Function<Figure, Double> part) {
    return Measurement.median(figures.map(part).toList());
  }

  private List<Figure> fork(boolean quick) {
    ProcessBuilder command =
        javaWith(
            "-Xms" + heapMb + "m",
            "-Xmx" + heapMb + "m",
            "-XX:+AlwaysPreTouch",
            "-D" + QUICK + "=" + quick,
            main.getName());
    command.command().addAll(List.of(arguments));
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
