package dev.orrery.inspector.internal.metrics;

import dev.orrery.internal.probe.Probe.Footprint;
import dev.orrery.internal.probe.Probe.HookTimes;
import dev.orrery.runtime.internal.metrics.ActorMetrics;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.DoubleAdder;

/**
 * The meters under one dimension label: those of a dimension, or the sums over the dimensions that
 * have no label of their own. Its counters grow by what was added since the last refresh, so they
 * never fall when a dimension leaves the sum.
 */
final class DimensionMeters {
  private final Meters meters;
  private final String label;
  private final DoubleAdder tick;
  private final DoubleAdder barrier;
  private final DoubleAdder slowest;
  private final DoubleAdder waited;
  private final DoubleAdder messages;
  private final DoubleAdder busy;
  private final Map<String, HookMeters> hooks = new HashMap<>();
  private Gauges pending = Gauges.NONE;
  private volatile Gauges gauges = Gauges.NONE;

  private record HookMeters(DoubleAdder seconds, DoubleAdder calls) {}

  private record Gauges(
      long entities,
      long bytes,
      Footprint footprint,
      int quarantined,
      int mailbox,
      long runningNanos) {
    static final Gauges NONE = new Gauges(0, 0, Footprint.NONE, 0, 0, 0);
  }

  DimensionMeters(Meters meters, String label) {
    this.meters = meters;
    this.label = label;
    String[] dimension = {"dimension", label};
    tick = meters.counter(Metric.DIMENSION_TICK, dimension);
    barrier = meters.counter(Metric.DIMENSION_BARRIER_WAIT, dimension);
    slowest = meters.counter(Metric.DIMENSION_SLOWEST, dimension);
    meters.gauge(Metric.DIMENSION_ENTITIES, () -> gauges.entities, dimension);
    meters.gauge(Metric.DIMENSION_MEMORY, () -> gauges.bytes, dimension);
    meters.gauge(
        Metric.DIMENSION_LAYER_MEMORY, () -> gauges.footprint.layerBytesInMemory(), dimension);
    meters.gauge(Metric.DIMENSION_LAYER_DISK, () -> gauges.footprint.layerBytesOnDisk(), dimension);
    meters.gauge(
        Metric.DIMENSION_ENTITY_DISK, () -> gauges.footprint.entityBytesOnDisk(), dimension);
    meters.gauge(Metric.DIMENSION_AWAKE_ZONES, () -> gauges.footprint.awakeZones(), dimension);
    meters.gauge(Metric.DIMENSION_QUARANTINED, () -> gauges.quarantined, dimension);
    meters.gauge(Metric.DIMENSION_RUNNING, () -> Meters.seconds(gauges.runningNanos), dimension);
    String[] actor = {"role", "dimension", "actor", label};
    waited = meters.counter(Metric.ACTOR_WAIT, actor);
    messages = meters.counter(Metric.ACTOR_MESSAGES, actor);
    busy = meters.counter(Metric.ACTOR_BUSY, actor);
    meters.gauge(Metric.ACTOR_MAILBOX, () -> gauges.mailbox, actor);
  }

  /** Adds a dimension's work since the last refresh, and its current size. */
  void add(DimensionMetrics.Reading growth, DimensionMetrics.Size size) {
    ActorMetrics.Reading actor = growth.actor();
    tick.add(Meters.seconds(growth.tickNanos()));
    barrier.add(Meters.seconds(growth.barrierNanos()));
    slowest.add((double) growth.timesSlowest());
    waited.add(Meters.seconds(actor.waitedNanos()));
    messages.add((double) actor.processed());
    busy.add(Meters.seconds(actor.busyNanos()));
    for (HookTimes.Reading hook : growth.hooks()) {
      HookMeters ofHook = metersOf(hook.hook());
      ofHook.seconds.add(Meters.seconds(hook.nanos()));
      ofHook.calls.add((double) hook.calls());
    }
    pending =
        new Gauges(
            pending.entities + size.entities(),
            pending.bytes + size.bytes(),
            pending.footprint.plus(size.footprint()),
            pending.quarantined + (size.quarantine() == null ? 0 : 1),
            pending.mailbox + actor.mailboxSize(),
            Math.max(pending.runningNanos, actor.runningNanos()));
  }

  /** Sets the gauges to the sums over the dimensions that were added since the last call. */
  void publish() {
    gauges = pending;
    pending = Gauges.NONE;
  }

  private HookMeters metersOf(String hook) {
    boolean hasRoom = hooks.size() <= HookTimes.MAX_NAMES || hooks.containsKey(hook);
    return hooks.computeIfAbsent(
        hasRoom ? hook : Meters.OTHERS,
        name ->
            new HookMeters(
                meters.counter(Metric.HOOK_TIME, "dimension", label, "hook", name),
                meters.counter(Metric.HOOK_CALLS, "dimension", label, "hook", name)));
  }
}
