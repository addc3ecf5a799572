package dev.orrery.runtime.internal.watch;

import dev.orrery.Query;
import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.PageBytes;
import dev.orrery.internal.probe.HookTimes;

/** One dimension's figures. Beyond its actor's and its hooks', the clock alone writes them. */
public final class DimensionTally {
  public final int ordinal;
  public final ActorTally actor;
  public final HookTimes hooks = new HookTimes();

  private volatile long tickNanos;
  private volatile long barrierNanos;
  private volatile long timesSlowest;
  private volatile Size size = new Size(0, 0, 0, false);

  private long lastTick = -1;
  private long nanosInLastTick;

  /** What a census found. */
  public record Size(int entities, long bytes, int pendingJobs, boolean quarantined) {}

  DimensionTally(int ordinal, ActorTally actor) {
    this.ordinal = ordinal;
    this.actor = actor;
  }

  public String name() {
    return actor.name;
  }

  /** Its work in the phases of ticks that have ended. */
  public long tickNanos() {
    return tickNanos;
  }

  /** The time from the end of that work to the end of its phase. */
  public long barrierNanos() {
    return barrierNanos;
  }

  public long timesSlowest() {
    return timesSlowest;
  }

  public Size size() {
    return size;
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

  void measure(DimensionImage image) {
    Contents contents = image.contents();
    size =
        new Size(
            contents.population.count(Query.EVERYTHING),
            PageBytes.ofTables(contents) + PageBytes.ofLayers(contents),
            contents.jobs.pending(),
            image.quarantine() != null);
  }
}
