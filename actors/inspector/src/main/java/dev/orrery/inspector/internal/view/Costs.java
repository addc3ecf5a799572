package dev.orrery.inspector.internal.view;

import dev.orrery.inspector.internal.api.RuntimeRoutes;
import dev.orrery.inspector.internal.metrics.Metric;
import dev.orrery.runtime.internal.watch.DimensionTally;
import dev.orrery.runtime.internal.watch.TickTrace;
import dev.orrery.runtime.internal.watch.Watch;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the time of the last few seconds' ticks has gone. */
public final class Costs {
  /** How often {@link #roll} is to be called. */
  public static final Duration GENERATION = Duration.ofSeconds(3);

  private static final int MAX_DIMENSIONS = 50;
  private static final int MAX_HOOKS = 12;
  private static final int MAX_QUARANTINED = 5;

  private final Watch watch;
  private final MeterRegistry registry;
  private Look older;
  private Look newer;

  // These roll on their own, since in a cluster a census may come less often than a generation.
  private Watch.Readings olderTallies;
  private Watch.Readings newerTallies;

  private record Look(long ticks, Map<String, Double> phaseSeconds, double networkSeconds) {}

  /** Times are means for a tick. */
  record Summary(
      long ticks,
      Map<String, Double> phaseMillis,
      double networkMillis,
      List<OfDimension> dimensions,
      List<OfHook> hooks,
      List<RuntimeRoutes.Actor> actors,
      List<String> quarantined) {}

  record OfDimension(
      String name,
      DimensionTally.Size size,
      double workMillis,
      double waitMillis,
      double slowestShare,
      double runningMillis) {}

  record OfHook(String dimension, String hook, double millis, double calls) {}

  public Costs(Watch watch, MeterRegistry registry) {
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
    }
    Watch.Readings tallies = watch.readings();
    if (tallies.ticks() > newerTallies.ticks()) {
      olderTallies = newerTallies;
      newerTallies = tallies;
    }
  }

  private long ticks() {
    return registry.get(Metric.TICK_DURATION.meterName).timer().count();
  }

  synchronized Summary now() {
    Look now = look();
    long ticks = Math.max(1, now.ticks - older.ticks);
    Map<String, Double> phases = new LinkedHashMap<>();
    now.phaseSeconds.forEach(
        (name, seconds) ->
            phases.put(name, 1e3 * (seconds - older.phaseSeconds.getOrDefault(name, 0.0)) / ticks));

    Map<DimensionTally, DimensionTally.Reading> growth = new LinkedHashMap<>();
    Watch.Readings tallies = watch.readings();
    long tallied = Math.max(1, tallies.ticks() - olderTallies.ticks());
    tallies
        .dimensions()
        .forEach(
            (tally, reading) ->
                growth.put(tally, growthOf(reading, olderTallies.dimensions().get(tally))));
    List<Map.Entry<DimensionTally, DimensionTally.Reading>> busiest =
        growth.entrySet().stream()
            .sorted(Comparator.comparingLong(entry -> -entry.getValue().actor().busyNanos()))
            .limit(MAX_DIMENSIONS)
            .toList();
    return new Summary(
        now.ticks - older.ticks,
        phases,
        1e3 * (now.networkSeconds - older.networkSeconds) / ticks,
        busiest.stream()
            .map(entry -> ofDimension(entry.getKey(), entry.getValue(), tallied))
            .toList(),
        busiest.stream()
            .flatMap(entry -> ofHooks(entry.getKey(), entry.getValue(), tallied))
            .sorted(Comparator.comparingDouble(OfHook::millis).reversed())
            .limit(MAX_HOOKS)
            .toList(),
        Stream.concat(
                watch.staff().stream().limit(MAX_DIMENSIONS),
                busiest.stream()
                    .map(Map.Entry::getKey)
                    .sorted(Comparator.comparingInt(tally -> tally.ordinal))
                    .map(tally -> tally.actor))
            .map(RuntimeRoutes.Actor::of)
            .toList(),
        growth.keySet().stream()
            .filter(tally -> tally.size().quarantined())
            .limit(MAX_QUARANTINED)
            .map(DimensionTally::name)
            .toList());
  }

  /** A dimension that has moved to another node is counted from nothing there. */
  private static DimensionTally.Reading growthOf(
      DimensionTally.Reading now, DimensionTally.@Nullable Reading before) {
    boolean isNew = before == null || now.actor().processed() < before.actor().processed();
    return now.since(isNew ? DimensionTally.Reading.NONE : Objects.requireNonNull(before));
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
      DimensionTally tally, DimensionTally.Reading growth, long ticks) {
    return new OfDimension(
        tally.name(),
        tally.size(),
        RuntimeRoutes.millis(growth.tickNanos() / ticks),
        RuntimeRoutes.millis(growth.barrierNanos() / ticks),
        Math.min(1, (double) growth.timesSlowest() / ticks),
        RuntimeRoutes.millis(growth.actor().runningNanos()));
  }

  private static boolean isBeforeTicks(String hook) {
    return hook.startsWith("onCreate") || hook.startsWith("onStart");
  }

  private static Stream<OfHook> ofHooks(
      DimensionTally tally, DimensionTally.Reading growth, long ticks) {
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
