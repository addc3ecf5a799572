package dev.orrery.runtime.internal.metrics;

import dev.orrery.internal.tick.Round;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Times the ticks of one clock, for its observers and for Flight Recorder. */
public final class TickTracer {
  private static final Comparator<DimensionMetrics> BY_LAST_TASK =
      Comparator.comparingLong(DimensionMetrics::lastTaskNanos);
  private static final String BOUNDARY = "boundary";

  private final SimulationMetrics watch;
  private long tick;
  private long startNanos;
  private long jobWaitNanos;
  private long betweenNanos;
  private OptionalLong betweenSinceNanos = OptionalLong.empty();
  private long phaseStartNanos;
  private @Nullable DimensionMetrics slowest;
  private long slowestNanos;
  private long networkNanos;

  /** Null unless this tick is being watched. */
  private @Nullable List<TickTrace.Phase> phases;

  private JfrEvents.@Nullable Tick tickEvent;
  private JfrEvents.@Nullable Phase phaseEvent;

  public TickTracer(SimulationMetrics watch) {
    this.watch = watch;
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
    slowest = null;
    slowestNanos = -1;
    networkNanos = 0;
    phases = watch.isOn() ? new ArrayList<>(TickTrace.PHASES.size()) : null;
    tickEvent = JfrEvents.begin(new JfrEvents.Tick());
    phaseEvent = JfrEvents.begin(new JfrEvents.Phase());
  }

  /** All acks of a tick's round are in, from these dimensions. */
  public void roundEnded(Round round, List<DimensionMetrics> dimensions) {
    String name =
        switch (round.phase()) {
          case ARRIVE -> "arrive";
          case RETURN -> "return";
          default -> "tick";
        };
    recordPhase(name, round.size());
    phaseEvent = JfrEvents.begin(new JfrEvents.Phase());
    if (phases != null) {
      long nowNanos = System.nanoTime();
      ShardMonitor shards = watch.shards();
      endPhase(
          phases,
          name,
          nowNanos,
          shards == null ? tally(dimensions, nowNanos) : tally(shards.lastPhase()));
    }
  }

  /**
   * Tallies a round on one node of a cluster, and gives its longest tasks, timed from its start.
   */
  public List<TickTrace.Work> roundEndedOnNode(
      long number, long beganNanos, List<DimensionMetrics> dimensions) {
    tick = number;
    startNanos = beganNanos;
    phaseStartNanos = beganNanos;
    return tally(dimensions, System.nanoTime());
  }

  private List<TickTrace.Work> tally(ShardMonitor.Phase phase) {
    networkNanos += phase.networkNanos();
    // The nodes' clocks are not ours, so half of the network's time is taken to come first.
    long shift = phaseStartNanos - startNanos + phase.networkNanos() / 2;
    List<TickTrace.Work> tasks = new ArrayList<>();
    for (TickTrace.Work task : phase.tasks()) {
      tasks.add(
          new TickTrace.Work(
              task.dimension(), task.from() + shift, task.to() + shift, task.hook()));
      if (task.to() - task.from() > slowestNanos) {
        slowestNanos = task.to() - task.from();
        slowest = watch.named(task.dimension());
      }
    }
    return tasks;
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
      if (slowest != null) {
        slowest.addSlowest();
      }
      watch.countTick();
      String name = slowest == null ? "" : slowest.name();
      watch.observers.tickEnded(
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

  /** Adds each dimension's task to its tally, and gives the longest of them. */
  private List<TickTrace.Work> tally(List<DimensionMetrics> dimensions, long nowNanos) {
    Queue<DimensionMetrics> longest = new PriorityQueue<>(BY_LAST_TASK);
    for (DimensionMetrics dimension : dimensions) {
      // The watch may have been off for a moment, and then this task was not timed.
      if (dimension.actor.beganNanos - phaseStartNanos >= 0) {
        long nanos = dimension.addTask(tick, nowNanos);
        if (nanos > slowestNanos) {
          slowestNanos = nanos;
          slowest = dimension;
        }
        keepIfLong(longest, dimension);
      }
    }
    List<TickTrace.Work> tasks = new ArrayList<>(longest.size());
    for (DimensionMetrics dimension : longest) {
      tasks.add(
          new TickTrace.Work(
              dimension.name(),
              dimension.actor.beganNanos - startNanos,
              dimension.actor.endedNanos - startNanos,
              dimension.hooks.longestHook()));
    }
    return tasks;
  }

  private static void keepIfLong(Queue<DimensionMetrics> longest, DimensionMetrics dimension) {
    if (longest.size() < TickTrace.MAX_TASKS) {
      longest.add(dimension);
    } else if (BY_LAST_TASK.compare(dimension, longest.element()) > 0) {
      longest.remove();
      longest.add(dimension);
    }
  }
}
