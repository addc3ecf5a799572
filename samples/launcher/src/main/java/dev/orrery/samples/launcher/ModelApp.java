package dev.orrery.samples.launcher;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options and the run that every model has. */
@SuppressWarnings("NullAway.Init") // Picocli fills in the fields.
abstract class ModelApp implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = "--ticks",
      paramLabel = "N",
      description = "Run until tick N is finished (default: 500; a server has no end).")
  @Nullable Long ticks;

  @Option(names = "--seed", paramLabel = "N", description = "The world's seed (default: 1).")
  @Nullable Long seed;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads that run hooks (default: one for each core).")
  @Nullable String threads;

  @Option(
      names = "--tick-rate",
      paramLabel = "HZ",
      description = "Ticks a second (default: as fast as it can; 20 for a server).")
  @Nullable String tickRate;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Read orrery.* settings from a file.")
  List<Path> configFiles = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Set any setting, over those of --config.")
  Map<String, String> overrides = new LinkedHashMap<>();

  @Option(names = "--json", description = "Print the result as one line of JSON.")
  boolean json;

  /** Checks the app's own options, and makes its model. */
  abstract Model model();

  abstract Map<String, Number> results(WorldView world);

  long defaultTicks() {
    return 500;
  }

  /** What the options are laid over. */
  Settings.Builder defaultSettings() {
    return Settings.builder();
  }

  Companion companion(Simulation simulation, long lastTick) {
    ProgressLine progress = new ProgressLine(spec.commandLine().getErr());
    return new Companion() {
      @Override
      public void atBoundary(WorldView world) {
        progress.update(
            () ->
                String.format(
                    Locale.ROOT,
                    "tick %,d of %,d, %,d teleports",
                    world.tick(),
                    lastTick,
                    simulation.stats().departed()));
      }

      @Override
      public void close() {
        progress.close();
      }
    };
  }

  @Override
  public final void run() {
    long lastTick = ticks == null ? defaultTicks() : ticks;
    require(lastTick >= 0, "--ticks must be 0 or more, not " + lastTick);
    Settings settings = settings();
    Simulation simulation = Simulation.start(model(), settings);
    Runnable ignoreSignals = Shutdown.closeOnSignal(simulation);
    try {
      RunReport report = runToEnd(simulation, lastTick);
      spec.commandLine().getOut().println(json ? report.toJson() : report.toText(settings));
    } finally {
      ignoreSignals.run();
    }
  }

  final void require(boolean holds, String problem) {
    if (!holds) {
      throw new ParameterException(spec.commandLine(), problem);
    }
  }

  private RunReport runToEnd(Simulation simulation, long lastTick) {
    Histogram tickNanos = new Histogram(3);
    long startNanos = System.nanoTime();
    long wallNanos;
    try (Companion companion = companion(simulation, lastTick);
        simulation) {
      simulation.runUntil(
          world -> {
            Stats stats = simulation.stats();
            if (stats.ticks() > 0) {
              tickNanos.recordValue(stats.lastTickTime().toNanos());
            }
            companion.atBoundary(world);
            return world.tick() >= lastTick;
          });
      wallNanos = System.nanoTime() - startNanos;
    }
    Snapshot end = simulation.snapshot();
    return new RunReport(end, simulation.stats(), wallNanos, tickNanos, results(end));
  }

  private Settings settings() {
    try {
      Settings.Builder builder = defaultSettings();
      configFiles.forEach(builder::file);
      overrides.forEach((key, value) -> builder.set(key.strip(), value));
      Optional.ofNullable(seed).ifPresent(builder::seed);
      Optional.ofNullable(threads).ifPresent(value -> builder.set("orrery.threads", value));
      Optional.ofNullable(tickRate).ifPresent(value -> builder.set("orrery.tick-rate", value));
      return builder.build();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
