package dev.orrery.samples.launcher;

import dev.orrery.samples.bench.Bench;
import dev.orrery.samples.bench.Measurement;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs benchmarks, and prints each row as it is done. A missed target is no failure of the run. */
@Command(name = "bench", description = "The benchmarks, as a table of ratios to their baselines.")
@SuppressWarnings("NullAway.Init") // Picocli fills in the fields.
final class BenchApp implements Runnable {
  private static final String ROW = "%-26s %8s  %-14s %-14s %s";

  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "NAME",
      completionCandidates = Names.class,
      description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--quick",
      description =
          "One JVM for each benchmark, not five, and few rounds: a rough figure. It leaves out the"
              + " saves of 3.5 GiB and the clusters, unless they are named.")
  boolean quick;

  @Option(
      names = "--json",
      description = "Print the result as one line of JSON, and the table on standard error.")
  boolean json;

  /** Made once, since the rows of saves share their runs. */
  private final List<Bench> all = Bench.all();

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Bench.all().stream().map(Bench::name).iterator();
    }
  }

  @Override
  public void run() {
    List<Bench> chosen =
        names.isEmpty()
            ? all.stream().filter(bench -> !(quick && bench.isHuge())).toList()
            : names.stream().distinct().map(this::find).toList();
    PrintWriter table = json ? spec.commandLine().getErr() : spec.commandLine().getOut();
    Map<String, Double> ratios = new LinkedHashMap<>();
    Map<String, Double> bytes = new LinkedHashMap<>();
    table.println(ROW.formatted("benchmark", "result", "forks", "at most", "").stripTrailing());
    for (Bench bench : chosen) {
      Measurement found;
      try (ProgressLine progress = new ProgressLine(spec.commandLine().getErr())) {
        progress.update(() -> "measuring " + bench.name());
        found = bench.measure().apply(quick);
      }
      if (!Double.isNaN(found.value())) {
        (bench.isRatio() ? ratios : bytes).put(bench.name(), found.value());
      }
      table.println(row(bench, found));
    }
    if (json) {
      Json result = new Json().with("ratios", Json.of(ratios));
      spec.commandLine()
          .getOut()
          .println(bytes.isEmpty() ? result : result.with("bytes", Json.of(bytes)));
    }
  }

  private Bench find(String name) {
    return all.stream()
        .filter(bench -> bench.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new ParameterException(
                    spec.commandLine(),
                    "there is no benchmark '"
                        + name
                        + "'; there are "
                        + String.join(", ", new Names())));
  }

  private static String row(Bench bench, Measurement found) {
    String target = "";
    if (Double.isNaN(found.value())) {
      return ROW.formatted(bench.name(), "", "", "", found.detail());
    }
    if (bench.target().isPresent()) {
      double most = bench.target().getAsDouble();
      target = number(most) + (found.value() <= most ? " met" : " MISSED");
    }
    String spread =
        found.low() == found.high() ? "" : number(found.low()) + "-" + number(found.high());
    return ROW.formatted(bench.name(), number(found.value()), spread, target, found.detail());
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, value > 0 && value < 0.1 ? "%.4f" : "%.2f", value);
  }
}
