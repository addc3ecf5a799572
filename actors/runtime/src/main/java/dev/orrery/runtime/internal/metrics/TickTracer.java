package dev.orrery.runtime.internal.metrics;

import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Times the ticks of one clock, for its observers and for Flight Recorder. */
public final class TickTracer {

  private static final String BOUNDARY = "boundary";

  private final SimulationMetrics metrics;
  private long tick;
  private long startNanos;
  private long jobWaitNanos;
  private long betweenNanos;
  private OptionalLong betweenSinceNanos = OptionalLong.empty();
  private long phaseStartNanos;
  private int slowest;
  private long slowestNanos;
  private long networkNanos;

  /** Null unless this tick is being watched. */
  private @Nullable List<TickTrace.Phase> phases;

  private JfrEvents.@Nullable Tick tickEvent;
  private JfrEvents.@Nullable Phase phaseEvent;

  public TickTracer(SimulationMetrics metrics) {
    this.metrics = metrics;
  }

  /** The clock is at work between ticks, if it was not already. */
  public void betweenStarts(long nowNanos) {
    if (betweenSinceNanos.isEmpty()) {
      betweenSinceNanos = OptionalLong.of(nowNanos);
    }
  }

  /** Charges that work to the next tick, unless it is counted as the wait for jobs. */
  public void betweenEnds(long nowNanos, boolean awaitedJobs) {
    betweenNanos += awaitedJobs ? 0 : nowNanos - betweenSinceNanos.orElse(nowNanos);
    betweenSinceNanos = OptionalLong.empty();
  }

  /** What a paused world does holds up no tick. */
  public void rests() {
    betweenNanos = 0;
  }

  public void tickStarts(long number, long nowNanos, long waitedNanos) {
    tick = number;
    startNanos = nowNanos;
    phaseStartNanos = nowNanos;
    jobWaitNanos = waitedNanos;

    slowestNanos = -1;
    networkNanos = 0;
    phases = metrics.isOn() ? new ArrayList<>(TickTrace.PHASES.size()) : null;
    tickEvent = JfrEvents.begin(new JfrEvents.Tick());
    phaseEvent = JfrEvents.begin(new JfrEvents.Phase());
  }

  /** A phase of the tick has been reported. The trace is asked for only if the tick is watched. */
  public void roundEnded(ShardReport report, Supplier<RoundTrace> traces) {
    String name = TickTrace.PHASES.get(report.phase().ordinal() - ShardTask.Phase.TICK.ordinal());
    recordPhase(name, report.tasks());
    phaseEvent = JfrEvents.begin(new JfrEvents.Phase());
    if (phases == null) {
      return;
    }
    RoundTrace trace = traces.get();
    networkNanos += trace.transportNanos();
    if (trace.slowestNanos() > slowestNanos) {
      slowestNanos = trace.slowestNanos();
      slowest = trace.slowest();
    }
    long shift = trace.startNanos() - startNanos;
    endPhase(
        phases,
        name,
        System.nanoTime(),
        trace.longest().stream()
            .map(
                task ->
                    new TickTrace.Work(
                        task.dimension(), task.from() + shift, task.to() + shift, task.hook()))
            .toList());
  }

  public void tickEnded(long nowNanos) {
    recordPhase(BOUNDARY, 0);
    if (tickEvent != null) {
      tickEvent.tick = tick;
      tickEvent.jobWait = jobWaitNanos;
      tickEvent.commit();
    }
    if (phases != null) {
      endPhase(phases, BOUNDARY, nowNanos, List.of());
      DimensionMetrics dimension = slowestNanos < 0 ? null : metrics.find(slowest);
      if (dimension != null) {
        dimension.addSlowest();
      }
      metrics.countTick();
      String name = dimension == null ? "" : dimension.name();
      metrics.observers.tickEnded(
          new TickTrace(
              tick,
              startNanos,
              nowNanos - startNanos,
              betweenNanos,
              jobWaitNanos,
              networkNanos,
              phases,
              name));
    }
    betweenNanos = 0;
    betweenStarts(nowNanos);
  }

  private void endPhase(
      List<TickTrace.Phase> ended, String name, long nowNanos, List<TickTrace.Work> tasks) {
    ended.add(
        new TickTrace.Phase(name, phaseStartNanos - startNanos, nowNanos - startNanos, tasks));
    phaseStartNanos = nowNanos;
  }

  private void recordPhase(String name, int dimensions) {
    if (phaseEvent != null) {
      phaseEvent.tick = tick;
      phaseEvent.phase = name;
      phaseEvent.dimensions = dimensions;
      phaseEvent.commit();
    }
  }
}
