package dev.orrery.inspector.internal.view;

import dev.orrery.inspector.internal.api.RuntimeRoutes;
import dev.orrery.inspector.internal.api.Values;
import dev.orrery.inspector.internal.metrics.Metric;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.metrics.TickTrace;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the time of the last few seconds' ticks has gone. */
public final class Costs {
  /** How often {@link #roll} is to be called. */
  public static final Duration GENERATION = Duration.ofSeconds(3);

  private static final int PAGE = 100;
  private static final int MAX_HOOKS = 12;
  private static final int MAX_NAMED = 5;

  private final SimulationMetrics watch;
  private final MeterRegistry registry;
  private final RecentCommands commands;
  private Look older;
  private Look newer;

  // These roll on their own, since in a cluster a census may come less often than a generation.
  private SimulationMetrics.Readings olderTallies;
  private SimulationMetrics.Readings newerTallies;

  private record Look(long ticks, Map<String, Double> phaseSeconds, double networkSeconds) {}

  /**
   * Times are means for a tick.
   *
   * @param busiest the dimension that has worked longest, on whatever page
   * @param late the dimensions whose work in hand has taken longest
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
      Some<OfHook> hooks,
      List<RuntimeRoutes.Actor> actors,
      Some<String> quarantines) {}

  /** Up to {@code size} rows of {@code total}, from {@code offset} on. */
  record Page(int offset, int size, int total, List<OfDimension> rows) {}

  /** The first few of a list, and its length. */
  record Some<T>(List<T> first, int total) {
    static <T> Some<T> of(List<T> all, int limit) {
      return new Some<>(all.stream().limit(limit).toList(), all.size());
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

  public Costs(SimulationMetrics watch, MeterRegistry registry, RecentCommands commands) {
    this.commands = commands;
    this.watch = watch;
    this.registry = registry;
    older = look();
    newer = older;
    olderTallies = watch.readings();
    newerTallies = olderTallies;
  }

  /** Forgets the oldest ticks, whether or not anybody looks. A paused world keeps its last. */
  public synchronized void roll() {
    if (ticks() > newer.ticks) {
      older = newer;
      newer = look();
      commands.roll();
    }
    SimulationMetrics.Readings tallies = watch.readings();
    if (tallies.ticks() > newerTallies.ticks()) {
      olderTallies = newerTallies;
      newerTallies = tallies;
    }
  }

  private long ticks() {
    return registry.get(Metric.TICK_DURATION.meterName).timer().count();
  }

  /** With the page of dimensions at that offset, or else the last, busiest or oldest first. */
  synchronized Summary now(int offset, boolean busiestFirst) {
    Look now = look();
    long ticks = Math.max(1, now.ticks - older.ticks);
    Map<String, Double> phases = new LinkedHashMap<>();
    now.phaseSeconds.forEach(
        (name, seconds) ->
            phases.put(name, 1e3 * (seconds - older.phaseSeconds.getOrDefault(name, 0.0)) / ticks));

    Map<DimensionMetrics, DimensionMetrics.Reading> growth = new LinkedHashMap<>();
    SimulationMetrics.Readings tallies = watch.readings();
    long tallied = Math.max(1, tallies.ticks() - olderTallies.ticks());
    tallies
        .dimensions()
        .forEach(
            (tally, reading) ->
                growth.put(tally, growthOf(reading, olderTallies.dimensions().get(tally))));
    List<DimensionMetrics> oldest = List.copyOf(growth.keySet());
    Function<DimensionMetrics, DimensionMetrics.Reading> read =
        tally -> Objects.requireNonNull(growth.get(tally));
    Function<DimensionMetrics, OfDimension> row =
        tally -> ofDimension(tally, read.apply(tally), tallied);
    List<DimensionMetrics> busiest = ranked(oldest, tally -> read.apply(tally).tickNanos());
    int from = Math.min(offset, Math.max(0, oldest.size() - 1) / PAGE * PAGE);
    List<DimensionMetrics> page =
        (busiestFirst ? busiest : oldest).stream().skip(from).limit(PAGE).toList();
    return new Summary(
        now.ticks - older.ticks,
        phases,
        1e3 * (now.networkSeconds - older.networkSeconds) / ticks,
        commands
            .costliest()
            .map(
                cost -> new OfCommand(cost.getKey(), RuntimeRoutes.millis(cost.getValue() / ticks)))
            .orElse(null),
        busiest.stream().findFirst().map(row).orElse(null),
        ranked(oldest, tally -> read.apply(tally).actor().runningNanos()).stream()
            .limit(MAX_NAMED)
            .map(row)
            .toList(),
        new Page(from, PAGE, oldest.size(), page.stream().map(row).toList()),
        Some.of(
            ranked(
                oldest.stream()
                    .flatMap(tally -> ofHooks(tally, read.apply(tally), tallied))
                    .toList(),
                OfHook::millis),
            MAX_HOOKS),
        Stream.concat(watch.staff().stream(), page.stream().map(tally -> tally.actor))
            .map(RuntimeRoutes.Actor::of)
            .toList(),
        Some.of(
            oldest.stream()
                .flatMap(tally -> Stream.ofNullable(tally.size().quarantine()))
                .map(Values::cut)
                .toList(),
            MAX_NAMED));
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

  private Look look() {
    Map<String, Double> phases = new LinkedHashMap<>();
    phases.put("between", registry.get(Metric.TICK_BETWEEN.meterName).functionCounter().count());
    phases.put("jobs", registry.get(Metric.TICK_JOB_WAIT.meterName).functionCounter().count());
    for (String name : TickTrace.PHASES) {
      phases.put(
          name,
          registry.get(Metric.TICK_PHASE.meterName).tag("phase", name).functionCounter().count());
    }

    FunctionCounter network = registry.find(Metric.TICK_NETWORK.meterName).functionCounter();
    return new Look(ticks(), phases, network == null ? 0 : network.count());
  }

  private static OfDimension ofDimension(
      DimensionMetrics tally, DimensionMetrics.Reading growth, long ticks) {
    DimensionMetrics.Size size = tally.size();
    return new OfDimension(
        tally.name(),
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
      DimensionMetrics tally, DimensionMetrics.Reading growth, long ticks) {
    return growth.hooks().stream()
        .filter(hook -> hook.calls() > 0 && !isBeforeTicks(hook.hook()))
        .map(
            hook ->
                new OfHook(
                    tally.name(),
                    hook.hook(),
                    RuntimeRoutes.millis(hook.nanos() / ticks),
                    (double) hook.calls() / ticks));
  }
}
