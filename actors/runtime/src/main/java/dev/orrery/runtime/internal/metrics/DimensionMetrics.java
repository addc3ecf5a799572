package dev.orrery.runtime.internal.metrics;

import dev.orrery.internal.probe.Probe.Footprint;
import dev.orrery.internal.probe.Probe.HookTimes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One dimension's figures. Beyond its actor's and its hooks', the clock alone writes them. */
public final class DimensionMetrics {
  public final int ordinal;
  public final ActorMetrics actor;
  public final HookTimes hooks = new HookTimes();

  private volatile long tickNanos;
  private volatile long barrierNanos;
  private volatile long timesSlowest;
  volatile Size size = new Size(0, 0, Footprint.NONE, null);

  private volatile @Nullable Reading fromShards;
  private long lastTick = -1;
  private long nanosInLastTick;

  /**
   * What a census found.
   *
   * @param quarantine the failure that keeps it in quarantine, or null
   */
  public record Size(int entities, long bytes, Footprint footprint, @Nullable String quarantine) {}

  /**
   * The sums at one moment.
   *
   * @param tickNanos its work in the phases of ticks that have ended
   * @param barrierNanos the time from the end of that work to the end of its phase
   */
  public record Reading(
      ActorMetrics.Reading actor,
      long tickNanos,
      long barrierNanos,
      long timesSlowest,
      List<HookTimes.Reading> hooks) {
    public static final Reading NONE =
        new Reading(new ActorMetrics.Reading(0, 0, 0, 0, 0), 0, 0, 0, List.of());

    /** What has been added since an earlier one. The mailbox and the work in hand are as now. */
    public Reading since(Reading earlier) {
      return new Reading(
          new ActorMetrics.Reading(
              actor.mailboxSize(),
              actor.waitedNanos() - earlier.actor.waitedNanos(),
              actor.processed() - earlier.actor.processed(),
              actor.busyNanos() - earlier.actor.busyNanos(),
              actor.runningNanos()),
          tickNanos - earlier.tickNanos,
          barrierNanos - earlier.barrierNanos,
          timesSlowest - earlier.timesSlowest,
          hooks.stream().map(hook -> hook.since(earlier.hooks)).toList());
    }
  }

  /** All that is known of one dimension, as a value. */
  public record Figures(int ordinal, String name, Reading reading, Size size) {}

  DimensionMetrics(int ordinal, ActorMetrics actor) {
    this.ordinal = ordinal;
    this.actor = actor;
  }

  public String name() {
    return actor.name;
  }

  public Reading read() {
    Reading far = fromShards;
    if (far != null) {
      return new Reading(far.actor, far.tickNanos, far.barrierNanos, timesSlowest, far.hooks);
    }
    return new Reading(actor.read(), tickNanos, barrierNanos, timesSlowest, hooks.read());
  }

  public Size size() {
    return size;
  }

  /** Takes the figures of a dimension that another shard holds. */
  void mirror(Figures figures) {
    fromShards = figures.reading();
    actor.mirror(figures.reading().actor());
    size = figures.size();
  }

  long lastTaskNanos() {
    return actor.endedNanos - actor.beganNanos;
  }

  /** Adds the task that it has just acked, and gives its time in this tick so far. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // It has one writer.
  long addTask(long tick, long phaseEndNanos) {
    tickNanos += lastTaskNanos();
    barrierNanos += phaseEndNanos - actor.endedNanos;
    nanosInLastTick = (tick == lastTick ? nanosInLastTick : 0) + lastTaskNanos();
    lastTick = tick;
    return nanosInLastTick;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // It has one writer.
  void addSlowest() {
    timesSlowest++;
  }
}
