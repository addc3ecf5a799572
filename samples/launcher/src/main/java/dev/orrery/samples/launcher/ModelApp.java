package dev.orrery.samples.launcher;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stats;
import dev.orrery.runtime.Sweep;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options and the run that every model has. */
@SuppressWarnings("NullAway.Init") // Picocli fills in the fields.
abstract class ModelApp implements Runnable {
  private static final double WATCHED_SECONDS = 30;

  /** A longer run lasts without help, and its pace would be a budget that no tick can meet. */
  private static final long MAX_PACED_TICKS = 30_000;

  @Spec CommandSpec spec;

  @Option(
      names = "--ticks",
      paramLabel = "N",
      description =
          "Run until the world has finished tick N (default: the app's own; a server has no end,"
              + " and a script runs while it has jobs).")
  @Nullable Long ticks;

  @Mixin SettingsOptions options;

  @Mixin NodeOptions nodes;

  @Option(names = "--json", description = "Print the result as one line of JSON.")
  boolean json;

  /** Checks the app's own options, and makes its model. */
  abstract Model model();

  abstract Map<String, Number> results(WorldView world);

  /** The app's own options that only a new world heeds. */
  abstract List<String> worldOptions();

  long defaultTicks() {
    return 500;
  }

  /** Whether the run ends before its last tick. */
  boolean isOver(WorldView world) {
    return false;
  }

  /**
   * Has the world run to its last tick. {@code runUpTo} says whether it got to a tick unstopped.
   */
  @SuppressWarnings("ReturnValueIgnored") // Nothing follows, however the run ends.
  void runTo(long lastTick, LongPredicate runUpTo, Simulation simulation) {
    runUpTo.test(lastTick);
  }

  /** Makes any runs that follow the app's own, and adds them to its report. */
  RunReport followUp(RunReport report, Function<Sweep, SweepReport> sweeper) {
    return report;
  }

  /** Where the result goes when it is not JSON. */
  PrintWriter summaryOut() {
    return spec.commandLine().getOut();
  }

  Settings settings() {
    return options.laidOver(defaults());
  }

  /** The app's own settings, which all of the user's override. */
  final Settings.Builder defaults() {
    Settings.Builder defaults = Settings.builder();
    double rate = defaultTickRate();
    if (rate > 0 && System.getProperty("orrery.tick-rate") == null) {
      defaults.tickRate(rate);
    }
    return defaults;
  }

  /** Ticks a second unless the user says otherwise, or 0 for as fast as it can. */
  double defaultTickRate() {
    return watchedTickRate();
  }

  /**
   * The pace that gives a person time to watch the run, or 0 if it needs none. A script does not
   * watch, and nodes that are started one by one must agree on their pace.
   */
  private double watchedTickRate() {
    boolean isWatched =
        options.inspectorPort != null
            && !json
            && !NodeOptions.hasSeeds(options.laidOver(Settings.builder()));
    return isWatched && lastTick() <= MAX_PACED_TICKS ? Math.ceil(lastTick() / WATCHED_SECONDS) : 0;
  }

  final long lastTick() {
    return ticks == null ? defaultTicks() : ticks;
  }

  String progressOf(WorldView world, Simulation simulation, long lastTick) {
    return String.format(
        Locale.ROOT,
        "tick %,d of %,d, %,d teleports",
        world.tick(),
        lastTick,
        simulation.stats().departed());
  }

  Companion companion(Simulation simulation, Settings settings, long lastTick) {
    ProgressLine progress = new ProgressLine(spec.commandLine().getErr());
    return new Companion() {
      @Override
      public void atBoundary(WorldView world) {
        progress.update(() -> progressOf(world, simulation, lastTick));
      }

      @Override
      public void close() {
        progress.close();
      }
    };
  }

  @Override
  public final void run() {
    long lastTick = lastTick();
    require(lastTick >= 0, "--ticks must be 0 or more, not " + lastTick);
    Settings settings =
        heedingSettings(
            () -> {
              Settings given = settings();
              nodes.check(given);
              return given;
            });
    Model model = model();
    if (nodes.onlyLends()) {
      heedingSettings(
          () -> {
            nodes.lend(model, settings);
            return true;
          });
    } else if (nodes.count == null) {
      drive(() -> Simulation.start(model, settings), settings, lastTick);
    } else {
      try (LocalNodes others = new LocalNodes(nodes.count)) {
        drive(
            () ->
                others.start(
                    model, settings, spec.root().commandLine().getParseResult().originalArgs()),
            settings,
            lastTick);
      }
    }
  }

  private void drive(Supplier<Simulation> start, Settings settings, long lastTick) {
    PrintWriter err = spec.commandLine().getErr();
    try (Shutdown shutdown =
        Shutdown.onSignal(
            err,
            settings.saves().store().isPresent(),
            nodes.count != null || NodeOptions.hasSeeds(settings))) {
      // Other modules read their settings at the start.
      Simulation simulation = heedingSettings(start);
      if (settings.tickRate() > 0 && settings.tickRate() == watchedTickRate()) {
        err.println("The run is paced, so that it can be watched. --tick-rate 0 is full speed.");
      }
      RunReport report = runToEnd(simulation, settings, lastTick, shutdown);
      if (!shutdown.isAsked()) {
        report =
            followUp(
                report,
                sweep ->
                    heedingSettings(
                        () -> SweepReport.of(sweep, inOneJvm(settings), shutdown, err)));
      }
      if (json) {
        spec.commandLine().getOut().println(report.toJson());
      } else {
        summaryOut().println(report.toText(settings, nodes.count));
      }
      if (report.unsaved() != null) {
        throw new IllegalStateException(
            "the final save failed: " + report.unsaved().getMessage(), report.unsaved());
      }
      SweepReport sweep = report.sweep();
      if (sweep != null && sweep.failed() > 0) {
        throw new IllegalStateException(
            sweep.failed() + " of " + sweep.runs().size() + " runs failed");
      }
    }
  }

  private static Settings inOneJvm(Settings settings) {
    return settings.toBuilder().set("orrery.cluster.seeds", "").build();
  }

  final void require(boolean holds, String problem) {
    if (!holds) {
      throw new ParameterException(spec.commandLine(), problem);
    }
  }

  private RunReport runToEnd(
      Simulation simulation, Settings settings, long lastTick, Shutdown shutdown) {
    Long restoredTick = simulation.saveStats().restored().isPresent() ? simulation.tick() : null;
    if (restoredTick != null) {
      noteUnheededOptions();
    }
    Histogram tickNanos = new Histogram(3);
    long startNanos = System.nanoTime();
    long wallNanos;
    Companion companion = companion(simulation, settings, lastTick);
    try (companion) {
      try {
        Predicate<WorldView> isStopped =
            world -> {
              Stats stats = simulation.stats();
              if (stats.ticks() > tickNanos.getTotalCount()) {
                tickNanos.recordValue(stats.lastTickTime().toNanos());
              }
              companion.atBoundary(world);
              return shutdown.isAskedOf(simulation) || isOver(world);
            };
        runTo(
            lastTick,
            tick ->
                simulation.runUntil(isStopped.or(world -> world.tick() >= tick))
                    && !shutdown.isAsked(),
            simulation);
        wallNanos = System.nanoTime() - startNanos;
      } finally {
        shutdown.end(simulation);
      }
    }
    Snapshot end = simulation.snapshot();
    return new RunReport(
        end,
        restoredTick,
        simulation.stats(),
        simulation.saveStats(),
        shutdown.unsaved().or(companion::unsaved).orElse(null),
        wallNanos,
        tickNanos,
        results(end),
        null);
  }

  private void noteUnheededOptions() {
    List<String> given =
        Stream.concat(Stream.of("--seed"), worldOptions().stream())
            .filter(spec.commandLine().getParseResult()::hasMatchedOption)
            .toList();
    if (!given.isEmpty()) {
      spec.commandLine()
          .getErr()
          .println(
              "A save was restored, and the saved world keeps its own "
                  + String.join(", ", given)
                  + ".");
    }
  }

  final <T> T heedingSettings(Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
