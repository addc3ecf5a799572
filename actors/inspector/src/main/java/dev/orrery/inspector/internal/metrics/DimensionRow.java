package dev.orrery.inspector.internal.metrics;

import dev.orrery.internal.probe.HookTimes;
import dev.orrery.runtime.internal.metrics.ActorMetrics;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.DoubleAdder;

/**
 * The series under one label: those of a dimension, or the sums over the dimensions with none. Its
 * counters grow by what has been added since the last look, so they never fall when a dimension
 * leaves it.
 */
final class DimensionRow {
  private final Meters meters;
  private final String label;
  private final DoubleAdder tick;
  private final DoubleAdder barrier;
  private final DoubleAdder slowest;
  private final DoubleAdder waited;
  private final DoubleAdder messages;
  private final DoubleAdder busy;
  private final Map<String, HookRow> hooks = new HashMap<>();
  private Levels gathered = Levels.NONE;
  private volatile Levels levels = Levels.NONE;

  private record HookRow(DoubleAdder seconds, DoubleAdder calls) {}

  private record Levels(
      long entities, long bytes, int quarantined, int mailbox, long runningNanos) {
    static final Levels NONE = new Levels(0, 0, 0, 0, 0);
  }

  DimensionRow(Meters meters, String label) {
    this.meters = meters;
    this.label = label;
    String[] dimension = {"dimension", label};
    tick = meters.counter(Metric.DIMENSION_TICK, dimension);
    barrier = meters.counter(Metric.DIMENSION_BARRIER_WAIT, dimension);
    slowest = meters.counter(Metric.DIMENSION_SLOWEST, dimension);
    meters.gauge(Metric.DIMENSION_ENTITIES, () -> levels.entities, dimension);
    meters.gauge(Metric.DIMENSION_MEMORY, () -> levels.bytes, dimension);
    meters.gauge(Metric.DIMENSION_QUARANTINED, () -> levels.quarantined, dimension);
    meters.gauge(Metric.DIMENSION_RUNNING, () -> Meters.seconds(levels.runningNanos), dimension);
    String[] actor = {"role", "dimension", "actor", label};
    waited = meters.counter(Metric.ACTOR_WAIT, actor);
    messages = meters.counter(Metric.ACTOR_MESSAGES, actor);
    busy = meters.counter(Metric.ACTOR_BUSY, actor);
    meters.gauge(Metric.ACTOR_MAILBOX, () -> levels.mailbox, actor);
  }

  /** Takes in one dimension: what it has done since the last look, and its size now. */
  void add(DimensionMetrics.Reading growth, DimensionMetrics.Size size) {
    ActorMetrics.Reading actor = growth.actor();
    tick.add(Meters.seconds(growth.tickNanos()));
    barrier.add(Meters.seconds(growth.barrierNanos()));
    slowest.add((double) growth.timesSlowest());
    waited.add(Meters.seconds(actor.waitedNanos()));
    messages.add((double) actor.processed());
    busy.add(Meters.seconds(actor.busyNanos()));
    for (HookTimes.Reading hook : growth.hooks()) {
      HookRow row = rowOf(hook.hook());
      row.seconds.add(Meters.seconds(hook.nanos()));
      row.calls.add((double) hook.calls());
    }
    gathered =
        new Levels(
            gathered.entities + size.entities(),
            gathered.bytes + size.bytes(),
            gathered.quarantined + (size.quarantine() == null ? 0 : 1),
            gathered.mailbox + actor.mailboxSize(),
            Math.max(gathered.runningNanos, actor.runningNanos()));
  }

  /** Shows the sizes of those that were added since the last call. */
  void publish() {
    levels = gathered;
    gathered = Levels.NONE;
  }

  void remove() {
    meters.remove();
  }

  private HookRow rowOf(String hook) {
    boolean hasRoom = hooks.size() <= HookTimes.MAX_NAMES || hooks.containsKey(hook);
    return hooks.computeIfAbsent(
        hasRoom ? hook : Meters.OTHERS,
        name ->
            new HookRow(
                meters.counter(Metric.HOOK_TIME, "dimension", label, "hook", name),
                meters.counter(Metric.HOOK_CALLS, "dimension", label, "hook", name)));
  }
}
