package dev.orrery.samples.launcher;

import dev.orrery.Query;
import dev.orrery.Snapshot;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run, for people and for scripts.
 *
 * @param restoredTick where a restored world stood, after any replay of its journal
 * @param unsaved why the final save failed, if it did
 * @param sweep the runs that followed, if any did
 */
record RunReport(
    Snapshot world,
    @Nullable Long restoredTick,
    Stats stats,
    SaveStats saves,
    @Nullable SaveException unsaved,
    long wallNanos,
    Histogram tickNanos,
    Map<String, Number> results,
    @Nullable SweepReport sweep) {
  RunReport with(SweepReport more, Map<String, Number> newResults) {
    return new RunReport(
        world, restoredTick, stats, saves, unsaved, wallNanos, tickNanos, newResults, more);
  }

  String toJson() {
    return new Json()
        .with("tick", world.tick())
        .with("restoredTick", restoredTick)
        .with("entities", world.count(Query.EVERYTHING))
        .with("stateHash", world.stateHash())
        .with(
            "wallMillis",
            Math.round((wallNanos + (sweep == null ? 0 : sweep.wallNanos())) / 1e5) / 10.0)
        .with(
            "tickMicros",
            new Json()
                .with("p50", tickMicros(50))
                .with("p99", tickMicros(99))
                .with("max", tickMicros(100)))
        .with(
            "teleports",
            new Json()
                .with("departed", stats.departed())
                .with("arrived", stats.arrived())
                .with("returned", stats.returned()))
        .with(
            "saves",
            new Json()
                .with("committed", saves.completed())
                .with("failed", saves.failed())
                .with("maxPauseMicros", maxPauseMicros()))
        .with("results", Json.of(results))
        .toString();
  }

  String toText(Settings settings, @Nullable Integer nodes) {
    List<String> lines = new ArrayList<>();
    saves.restored().ifPresent(save -> lines.add(line("restored", "%s", origin(save))));
    lines.add(
        line(
            "ticks",
            "%,d in %,.2f s on %d thread%s%s%s",
            world.tick() - (restoredTick == null ? 0 : restoredTick),
            wallNanos / 1e9,
            settings.threads(),
            settings.threads() == 1 ? "" : "s",
            nodes == null || nodes == 1 ? "" : " a node, with --nodes " + nodes,
            restoredTick == null ? "" : String.format(Locale.ROOT, ", to tick %,d", world.tick())));
    lines.add(
        line(
            "tick time",
            "%,.2f ms median, %,.2f ms p99, %,.2f ms worst",
            tickMicros(50) / 1e3,
            tickMicros(99) / 1e3,
            tickMicros(100) / 1e3));
    if (settings.tickRate() > 0) {
      lines.add(
          line(
              "pace", "%s ticks a second, %,d skipped", settings.tickRate(), stats.skippedTicks()));
    }
    lines.add(
        line(
            "entities",
            "%,d in %,d dimension%s",
            world.count(Query.EVERYTHING),
            world.dimensions().size(),
            world.dimensions().size() == 1 ? "" : "s"));
    lines.add(
        line(
            "teleports",
            "%,d departed, %,d arrived, %,d returned",
            stats.departed(),
            stats.arrived(),
            stats.returned()));
    if (settings.saves().store().isPresent()) {
      lines.add(
          line(
              "saves",
              "%,d committed, %,d failed, %,.2f ms longest pause",
              saves.completed(),
              saves.failed(),
              maxPauseMicros() / 1e3));
    }
    if (sweep != null) {
      lines.add(
          line(
              "runs",
              "%,d in %,.2f s, %,d failed",
              sweep.runs().size(),
              sweep.wallNanos() / 1e9,
              sweep.failed()));
    }
    if (!results.isEmpty()) {
      lines.add(
          line(
              "results",
              "%s",
              results.entrySet().stream()
                  .map(r -> r.getKey() + " " + r.getValue())
                  .collect(Collectors.joining(", "))));
    }
    lines.add(line("state hash", "%s (seed %d)", world.stateHash(), world.seed()));
    return String.join(System.lineSeparator(), lines);
  }

  private String origin(SaveInfo save) {
    String from = String.format(Locale.ROOT, "tick %,d, from save %d", restoredTick, save.number());
    return Objects.equals(restoredTick, save.tick()) ? from : from + " and its journal";
  }

  private long maxPauseMicros() {
    return Math.round(saves.longestPause().toNanos() / 1e3);
  }

  private long tickMicros(double percentile) {
    return Math.round(tickNanos.getValueAtPercentile(percentile) / 1e3);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency.
  private static String line(String label, String format, Object... values) {
    return "%-12s".formatted(label) + String.format(Locale.ROOT, format, values);
  }
}
