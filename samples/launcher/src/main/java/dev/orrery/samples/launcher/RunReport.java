package dev.orrery.samples.launcher;

import dev.orrery.Query;
import dev.orrery.Snapshot;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;

/** The result of a run, for people and for scripts. */
record RunReport(
    Snapshot world, Stats stats, long wallNanos, Histogram tickNanos, Map<String, Number> results) {
  String toJson() {
    return new Json()
        .with("tick", world.tick())
        .with("restoredTick", null)
        .with("entities", world.count(Query.EVERYTHING))
        .with("stateHash", world.stateHash())
        .with("wallMillis", Math.round(wallNanos / 1e5) / 10.0)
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
        // The launcher neither saves nor restores, and scripts count on these keys being there.
        .with("saves", new Json().with("committed", 0).with("failed", 0).with("maxPauseMicros", 0))
        .with("results", Json.of(results))
        .toString();
  }

  String toText(Settings settings) {
    List<String> lines = new ArrayList<>();
    lines.add(
        line(
            "ticks",
            "%,d in %,.2f s on %d thread%s",
            world.tick(),
            wallNanos / 1e9,
            settings.threads(),
            settings.threads() == 1 ? "" : "s"));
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
            "%,d in %,d dimensions",
            world.count(Query.EVERYTHING),
            world.dimensions().size()));
    lines.add(
        line(
            "teleports",
            "%,d departed, %,d arrived, %,d returned",
            stats.departed(),
            stats.arrived(),
            stats.returned()));
    lines.add(
        line(
            "results",
            "%s",
            results.entrySet().stream()
                .map(r -> r.getKey() + " " + r.getValue())
                .collect(Collectors.joining(", "))));
    lines.add(line("state hash", "%s (seed %d)", world.stateHash(), world.seed()));
    return String.join(System.lineSeparator(), lines);
  }

  private long tickMicros(double percentile) {
    return Math.round(tickNanos.getValueAtPercentile(percentile) / 1e3);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency.
  private static String line(String label, String format, Object... values) {
    return "%-12s".formatted(label) + String.format(Locale.ROOT, format, values);
  }
}
