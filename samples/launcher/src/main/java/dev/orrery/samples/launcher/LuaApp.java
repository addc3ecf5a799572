package dev.orrery.samples.launcher;

import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaSource;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Runs a Lua file as a world. */
@Command(
    name = "lua",
    description =
        "Runs a Lua script as a world, and ticks until no job is pending, or until --ticks.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills in the fields.
final class LuaApp extends ModelApp {
  private static final BigDecimal LEAST_SECONDS = new BigDecimal("0.001");
  private static final BigDecimal MOST_SECONDS = new BigDecimal(31_536_000);

  @ParentCommand Launcher launcher;

  @Parameters(paramLabel = "FILE", description = "The script.")
  Path file;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Lua workers (default: one for each core).")
  @Nullable String workers;

  @Option(
      names = "--job-timeout",
      paramLabel = "SECONDS",
      description = "How long one job may run (default: 30).")
  @Nullable String jobTimeout;

  @Override
  Settings settings() {
    if (workers != null) {
      options.overrides.put("orrery.lua.workers", workers);
    }
    if (jobTimeout != null) {
      BigDecimal seconds =
          jobTimeout.matches("\\d*\\.?\\d+") ? new BigDecimal(jobTimeout) : BigDecimal.ZERO;
      require(
          seconds.compareTo(LEAST_SECONDS) >= 0 && seconds.compareTo(MOST_SECONDS) <= 0,
          "--job-timeout must be a number of seconds from %s to %s, not %s"
              .formatted(LEAST_SECONDS, MOST_SECONDS, jobTimeout));
      options.overrides.put("orrery.lua.job.timeout", seconds.movePointRight(3).longValue() + "ms");
    }
    return super.settings();
  }

  @Override
  Model model() {
    require(!file.toString().isEmpty(), "the file's name is empty");
    require(Files.exists(file), "there is no file " + file);
    require(!Files.isDirectory(file), file + " is a folder, and not a Lua file");
    return new AsyncEngine().printTo(launcher.out).script(LuaSource.file(file)).model();
  }

  @Override
  Map<String, Number> results(WorldView world) {
    return Map.of();
  }

  @Override
  List<String> worldOptions() {
    return List.of();
  }

  @Override
  long defaultTicks() {
    return Long.MAX_VALUE;
  }

  /** A dimension in quarantine never takes its jobs' outcomes, so they are not waited for. */
  @Override
  boolean isOver(WorldView world) {
    return ticks == null
        && world.dimensions().stream()
            .allMatch(dim -> dim.pendingJobs() == 0 || dim.quarantineReason().isPresent());
  }

  /** Standard output is the script's. */
  @Override
  PrintWriter summaryOut() {
    return spec.commandLine().getErr();
  }

  /** A progress line would be torn by what the script prints. */
  @Override
  Companion companion(Simulation simulation, Settings settings, long lastTick) {
    return new Companion() {
      @Override
      public void atBoundary(WorldView world) {}

      @Override
      public void close() {}
    };
  }
}
