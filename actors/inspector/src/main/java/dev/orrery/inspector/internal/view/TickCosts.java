package dev.orrery.inspector.internal.view;

import dev.orrery.inspector.internal.api.RuntimeRoutes;
import dev.orrery.inspector.internal.api.ValuePreview;
import dev.orrery.inspector.internal.metrics.Metric;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.metrics.TickTrace;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says where the time of the last few seconds' ticks has gone. The lock keeps the timer from
 * rolling the generations while a request reads them. The clock never takes it.
 */
final class TickCosts implements Observer {
  /** How often {@link #roll} is to be called. */
  static final Duration GENERATION = Duration.ofSeconds(3);

  private static final int PAGE = 100;
  private static final int MAX_HOOKS = 12;
  private static final int MAX_NAMED = 5;
  private static final int MAX_COMMAND_NAMES = 1_000;

  private final SimulationMetrics metrics;
  private final MeterRegistry registry;
  private final ClockStatus clock;
  private Totals older;
  private Totals newer;

  // The nanoseconds that each command has taken from ticks, which the clock adds to.
  private Map<String, Long> olderCommands = Map.of();
  private volatile Map<String, Long> newerCommands = new ConcurrentHashMap<>();

  // These roll on their own, since in a cluster a census may come less often than a generation.
  private SimulationMetrics.Readings olderReadings;
  private SimulationMetrics.Readings newerReadings;

  private record Totals(long ticks, Map<String, Double> phaseSeconds, double networkSeconds) {}

  /**
   * The costs that the dashboard shows. Times are means for a tick.
   *
   * @param busiest the dimension that has worked longest, on whatever page
   * @param late the dimensions whose current work has taken longest
   * @param actors the clock, the workers and the save actor, and those of the page's dimensions
   */
  record Summary(
      long ticks,
      Map<String, Double> phaseMillis,
      double networkMillis,
      @Nullable OfCommand command,
      @Nullable OfDimension busiest,
      List<OfDimension> late,
      Page dimensions,
      Top<OfHook> hooks,
      List<RuntimeRoutes.Actor> actors,
      Top<String> quarantines) {}

  /** Up to {@code size} rows of {@code total}, from {@code offset} on. */
  record Page(int offset, int size, int total, List<OfDimension> rows) {}

  /** The first few of a list, and its length. */
  record Top<T>(List<T> first, int total) {
    static <T> Top<T> of(List<T> all, int limit) {
      return new Top<>(all.stream().limit(limit).toList(), all.size());
    }
  }

  record OfCommand(String name, double millis) {}

  record OfDimension(
      String name,
      int entities,
      long bytes,
      boolean quarantined,
      double workMillis,
      double waitMillis,
      double slowestShare,
      double runningMillis) {}

  record OfHook(String dimension, String hook, double millis, double calls) {}

  TickCosts(SimulationHandle handle, MeterRegistry registry) {
    metrics = handle.metrics;
    clock = handle.progress();
    this.registry = registry;
    older = totals();
    newer = older;
    olderReadings = metrics.readings();
    newerReadings = olderReadings;
  }

  @Override
  public void commandEnded(String name, boolean succeeded, long nanos) {
    Map<String, Long> commands = newerCommands;
    // A command that runs while the world is paused holds up no tick.
    if ((clock.isRunning() || clock.isStepping())
        && (commands.size() < MAX_COMMAND_NAMES || commands.containsKey(name))) {
      commands.merge(name, nanos, Long::sum);
    }
  }

  /** Forgets the oldest ticks, whether or not anybody looks. A paused world keeps its last. */
  synchronized void roll() {
    if (ticks() > newer.ticks) {
      older = newer;
      newer = totals();
      olderCommands = newerCommands;
      newerCommands = new ConcurrentHashMap<>();
    }
    SimulationMetrics.Readings readings = metrics.readings();
    if (readings.ticks() > newerReadings.ticks()) {
      olderReadings = newerReadings;
      newerReadings = readings;
    }
  }

  private long ticks() {
    return registry.get(Metric.TICK_DURATION.meterName).timer().count();
  }

  /**
   * The current costs, with the page of dimensions at an offset, or the last page if it is past.
   */
  synchronized Summary now(int offset, boolean busiestFirst) {
    Totals now = totals();
    long ticks = Math.max(1, now.ticks - older.ticks);
    Map<String, Double> phases = new LinkedHashMap<>();
    now.phaseSeconds.forEach(
        (name, seconds) ->
            phases.put(name, 1e3 * (seconds - older.phaseSeconds.getOrDefault(name, 0.0)) / ticks));

    Map<DimensionMetrics, DimensionMetrics.Reading> growth = new LinkedHashMap<>();
    SimulationMetrics.Readings readings = metrics.readings();
    long measuredTicks = Math.max(1, readings.ticks() - olderReadings.ticks());
    readings
        .dimensions()
        .forEach(
            (dimension, reading) ->
                growth.put(
                    dimension, growthOf(reading, olderReadings.dimensions().get(dimension))));
    List<DimensionMetrics> oldest = List.copyOf(growth.keySet());
    Function<DimensionMetrics, DimensionMetrics.Reading> read =
        dimension -> Objects.requireNonNull(growth.get(dimension));
    Function<DimensionMetrics, OfDimension> row =
        dimension -> ofDimension(dimension, read.apply(dimension), measuredTicks);
    List<DimensionMetrics> busiest = ranked(oldest, dimension -> read.apply(dimension).tickNanos());
    int from = Math.min(offset, Math.max(0, oldest.size() - 1) / PAGE * PAGE);
    List<DimensionMetrics> page =
        (busiestFirst ? busiest : oldest).stream().skip(from).limit(PAGE).toList();
    return new Summary(
        now.ticks - older.ticks,
        phases,
        1e3 * (now.networkSeconds - older.networkSeconds) / ticks,
        costliestCommand(ticks),
        busiest.stream().findFirst().map(row).orElse(null),
        ranked(oldest, dimension -> read.apply(dimension).actor().runningNanos()).stream()
            .limit(MAX_NAMED)
            .map(row)
            .toList(),
        new Page(from, PAGE, oldest.size(), page.stream().map(row).toList()),
        Top.of(
            ranked(
                oldest.stream()
                    .flatMap(dimension -> ofHooks(dimension, read.apply(dimension), measuredTicks))
                    .toList(),
                OfHook::millis),
            MAX_HOOKS),
        Stream.concat(
                metrics.otherActors().stream(), page.stream().map(dimension -> dimension.actor))
            .map(RuntimeRoutes.Actor::of)
            .toList(),
        Top.of(
            oldest.stream()
                .flatMap(dimension -> Stream.ofNullable(dimension.size().quarantine()))
                .map(ValuePreview::cut)
                .toList(),
            MAX_NAMED));
  }

  private @Nullable OfCommand costliestCommand(long ticks) {
    Map<String, Long> nanos = new HashMap<>(olderCommands);
    newerCommands.forEach((name, more) -> nanos.merge(name, more, Long::sum));
    return nanos.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(cost -> new OfCommand(cost.getKey(), RuntimeRoutes.millis(cost.getValue() / ticks)))
        .orElse(null);
  }

  private static <T> List<T> ranked(List<T> items, ToDoubleFunction<T> cost) {
    return items.stream().sorted(Comparator.comparingDouble(cost).reversed()).toList();
  }

  /** A dimension that has moved to another node is counted from nothing there. */
  private static DimensionMetrics.Reading growthOf(
      DimensionMetrics.Reading now, DimensionMetrics.@Nullable Reading before) {
    boolean isNew = before == null || now.actor().processed() < before.actor().processed();
    return now.since(isNew ? DimensionMetrics.Reading.NONE : Objects.requireNonNull(before));
  }

  private Totals totals() {
    Map<String, Double> phases = new LinkedHashMap<>();
    phases.put("between", registry.get(Metric.TICK_BETWEEN.meterName).functionCounter().count());
    phases.put("jobs", registry.get(Metric.TICK_JOB_WAIT.meterName).functionCounter().count());
    for (String name : TickTrace.PHASES) {
      phases.put(
          name,
          registry.get(Metric.TICK_PHASE.meterName).tag("phase", name).functionCounter().count());
    }

    FunctionCounter network = registry.find(Metric.TICK_NETWORK.meterName).functionCounter();
    return new Totals(ticks(), phases, network == null ? 0 : network.count());
  }

  private static OfDimension ofDimension(
      DimensionMetrics dimension, DimensionMetrics.Reading growth, long ticks) {
    DimensionMetrics.Size size = dimension.size();
    return new OfDimension(
        dimension.name(),
        size.entities(),
        size.bytes(),
        size.quarantine() != null,
        RuntimeRoutes.millis(growth.tickNanos() / ticks),
        RuntimeRoutes.millis(growth.barrierNanos() / ticks),
        Math.min(1, (double) growth.timesSlowest() / ticks),
        RuntimeRoutes.millis(growth.actor().runningNanos()));
  }

  private static boolean isBeforeTicks(String hook) {
    return hook.startsWith("onCreate") || hook.startsWith("onStart");
  }

  private static Stream<OfHook> ofHooks(
      DimensionMetrics dimension, DimensionMetrics.Reading growth, long ticks) {
    return growth.hooks().stream()
        .filter(hook -> hook.calls() > 0 && !isBeforeTicks(hook.hook()))
        .map(
            hook ->
                new OfHook(
                    dimension.name(),
                    hook.hook(),
                    RuntimeRoutes.millis(hook.nanos() / ticks),
                    (double) hook.calls() / ticks));
  }
}
