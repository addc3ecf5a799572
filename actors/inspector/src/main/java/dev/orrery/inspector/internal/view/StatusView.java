package dev.orrery.inspector.internal.view;

import dev.orrery.inspector.internal.api.ClusterReport;
import dev.orrery.inspector.internal.api.RuntimeRoutes;
import dev.orrery.inspector.internal.figure.Plotter;
import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.metrics.Metric;
import dev.orrery.inspector.internal.metrics.SimulationMeters;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.TickTrace;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes the status that the dashboard polls for. It reads counters, and never the world. */
public final class StatusView {
  private static final int MAX_NAMES_OF_A_NODE = 12;

  /** A random id, by which a page notices that another run has taken the port. */
  private final String run = UUID.randomUUID().toString();

  private final SimulationHandle handle;
  private final MeterRegistry registry;
  final TickHistory ticks = new TickHistory();
  private final TeleportFlows flows = new TeleportFlows();
  private final boolean hasControl;
  private final TickCosts costs;
  private final Plotter plotter;

  private record Status(
      String run,
      boolean ended,
      RuntimeRoutes.Health health,
      Gauges gauges,
      boolean hasControl,
      boolean hasFigures,
      int threads,
      TickCosts.Summary costs,
      List<TickHistory.Point> points,
      List<TickTrace> traces,
      TeleportFlows.Matrix teleports,
      List<Lane> lanes,
      List<Command> commands,
      @Nullable Saves saves,
      @Nullable ClusterReport cluster) {}

  private record Gauges(
      double rate,
      double budgetMillis,
      double busyMillis,
      double overruns,
      double skipped,
      double dimensions,
      double entities) {}

  private record Lane(LaneLoad load, Map<String, Double> ended, double latencyMillis) {}

  private record Command(@Nullable String name, long count, double meanMillis) {}

  private record Saves(
      boolean saving,
      long completed,
      long failed,
      @Nullable String failure,
      double longestPauseMillis,
      double meanMillis,
      @Nullable LastSave last) {}

  private record LastSave(long tick, double ageSeconds, long bytes, long bytesWritten) {}

  public StatusView(
      SimulationHandle handle,
      MeterRegistry registry,
      SimulationMeters meters,
      Plotter plotter,
      boolean hasControl) {
    this.handle = handle;
    this.registry = registry;
    this.hasControl = hasControl;
    this.plotter = plotter;
    costs = new TickCosts(handle, registry);
    List.of(ticks, flows, costs).forEach(meters::observe);
    meters.repeat(TickCosts.GENERATION, costs::roll);
  }

  Object now(Request request, boolean ended) {
    List<DimensionMetrics> dimensions = handle.metrics.dimensions();
    return new Status(
        run,
        ended,
        RuntimeRoutes.Health.of(handle),
        new Gauges(
            value(Metric.TICK_RATE),
            1e3 * value(Metric.TICK_BUDGET),
            1e3 * value(Metric.TICK_RUNNING),
            value(Metric.TICK_OVERRUNS),
            value(Metric.TICKS_SKIPPED),
            dimensions.size(),
            dimensions.stream().mapToDouble(metrics -> metrics.size().entities()).sum()),
        hasControl,
        plotter.hasFigures(),
        handle.settings.threads(),
        costs.now(
            request.whole("offset", 0, Integer.MAX_VALUE, 0),
            request.optional("order").filter("busiest"::equals).isPresent()),
        ticks.points(),
        ticks.recent(),
        flows.matrix(),
        handle.shards().lanes().stream().map(this::lane).toList(),
        commands(),
        handle.settings.saves().store().isPresent() ? saves() : null,
        ClusterReport.of(handle, MAX_NAMES_OF_A_NODE));
  }

  private double value(Metric metric) {
    return registry.get(metric.meterName).meter().measure().iterator().next().getValue();
  }

  private Lane lane(LaneLoad load) {
    Map<String, Double> ended = new HashMap<>();
    for (FunctionCounter counter :
        registry.find(Metric.JOBS.meterName).tag("lane", load.lane()).functionCounters()) {
      ended.put(counter.getId().getTag("outcome"), counter.count());
    }
    return new Lane(
        load,
        ended,
        meanMillis(registry.find(Metric.JOB_LATENCY.meterName).tag("lane", load.lane()).timer()));
  }

  private List<Command> commands() {
    return registry.find(Metric.COMMAND_DURATION.meterName).timers().stream()
        .map(
            timer -> new Command(timer.getId().getTag("command"), timer.count(), meanMillis(timer)))
        .sorted(Comparator.comparingDouble(command -> -command.count * command.meanMillis))
        .toList();
  }

  private Saves saves() {
    SaveStats stats = handle.saves();
    return new Saves(
        handle.isSaving(),
        stats.completed(),
        stats.failed(),
        stats.failure().map(Throwable::getMessage).orElse(null),
        RuntimeRoutes.millis(stats.longestPause().toNanos()),
        meanMillis(registry.find(Metric.SAVE_DURATION.meterName).timer()),
        stats
            .last()
            .or(stats::restored)
            .map(
                save ->
                    new LastSave(
                        save.tick(), value(Metric.SAVE_AGE), save.bytes(), save.bytesWritten()))
            .orElse(null));
  }

  private static double meanMillis(@Nullable Timer timer) {
    return timer == null ? 0 : timer.mean(TimeUnit.MILLISECONDS);
  }
}
