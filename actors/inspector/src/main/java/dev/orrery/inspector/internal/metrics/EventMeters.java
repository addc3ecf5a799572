package dev.orrery.inspector.internal.metrics;

import dev.orrery.Outcome;
import dev.orrery.Refusal;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.metrics.TickTrace;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;

/** The meters of ticks, teleports, commands and jobs, which count as things happen. */
final class EventMeters implements Observer {
  private static final int MAX_COMMAND_NAMES = 100;
  private static final List<Outcome.Status> JOB_OUTCOMES =
      List.of(
          Outcome.Status.DONE,
          Outcome.Status.FAILED,
          Outcome.Status.TIMED_OUT,
          Outcome.Status.CANCELLED);

  private final Meters meters;
  private final double budgetNanos;
  private final Timer ticks;
  private final DoubleAdder overruns;
  private final DoubleAdder between;
  private final DoubleAdder jobWait;
  private final @Nullable DoubleAdder network;
  private final Map<String, DoubleAdder> phases = new HashMap<>();
  private final DoubleAdder arrivals;
  private final Map<Refusal.Cause, DoubleAdder> returns = new EnumMap<>(Refusal.Cause.class);

  /** It needs no lock, since only the clock runs commands. */
  private final Map<String, CommandMeters> commands = new HashMap<>();

  private final Map<String, LaneMeters> lanes = new ConcurrentHashMap<>();

  private record CommandMeters(Timer duration, DoubleAdder done, DoubleAdder failed) {}

  record LaneMeters(Timer latency, Map<Outcome.Status, DoubleAdder> ended) {}

  EventMeters(Meters meters, double tickRate, boolean isCluster) {
    this.meters = meters;
    budgetNanos = tickRate == 0 ? 0 : 1e9 / tickRate;
    meters.gauge(Metric.TICK_BUDGET, () -> budgetNanos / 1e9);
    ticks = meters.histogram(Metric.TICK_DURATION);
    overruns = meters.counter(Metric.TICK_OVERRUNS);
    between = meters.counter(Metric.TICK_BETWEEN);
    jobWait = meters.counter(Metric.TICK_JOB_WAIT);
    network = isCluster ? meters.counter(Metric.TICK_NETWORK) : null;
    TickTrace.PHASES.forEach(
        name -> phases.put(name, meters.counter(Metric.TICK_PHASE, "phase", name)));
    arrivals = meters.counter(Metric.TELEPORTS, "outcome", "arrived");
    for (Refusal.Cause cause : Refusal.Cause.values()) {
      returns.put(cause, meters.counter(Metric.TELEPORTS, "outcome", Meters.label(cause)));
    }
  }

  @Override
  public void tickEnded(TickTrace trace) {
    ticks.record(trace.nanos(), TimeUnit.NANOSECONDS);
    between.add(Meters.seconds(trace.betweenNanos()));
    jobWait.add(Meters.seconds(trace.jobWaitNanos()));
    if (network != null) {
      network.add(Meters.seconds(trace.networkNanos()));
    }
    if (budgetNanos > 0 && trace.wholeNanos() > budgetNanos) {
      overruns.add(1);
    }
    for (TickTrace.Phase phase : trace.phases()) {
      Objects.requireNonNull(phases.get(phase.name()))
          .add(Meters.seconds(phase.to() - phase.from()));
    }
  }

  @Override
  public void travelled(
      String source, String destination, Refusal.@Nullable Cause cause, int entities) {
    (cause == null ? arrivals : Objects.requireNonNull(returns.get(cause))).add(entities);
  }

  @Override
  public void commandEnded(String name, boolean succeeded, long nanos) {
    boolean hasRoom = commands.size() < MAX_COMMAND_NAMES || commands.containsKey(name);
    CommandMeters command =
        commands.computeIfAbsent(
            hasRoom ? name : Meters.OTHERS,
            label ->
                new CommandMeters(
                    meters.timer(Metric.COMMAND_DURATION, "command", label),
                    meters.counter(Metric.COMMANDS, "command", label, "outcome", "done"),
                    meters.counter(Metric.COMMANDS, "command", label, "outcome", "failed")));
    command.duration.record(nanos, TimeUnit.NANOSECONDS);
    (succeeded ? command.done : command.failed).add(1);
  }

  @Override
  public void jobEnded(String lane, Outcome.Status status, long latencyNanos) {
    LaneMeters own = metersOf(lane);
    own.ended.computeIfAbsent(status, unusual -> jobsEnded(lane, unusual)).add(1);
    if (latencyNanos >= 0 && status != Outcome.Status.CANCELLED) {
      own.latency.record(latencyNanos, TimeUnit.NANOSECONDS);
    }
  }

  /** A lane's meters. Asking early starts them at zero, so that a first failure shows as a rise. */
  LaneMeters metersOf(String lane) {
    LaneMeters known = lanes.get(lane);
    return known != null ? known : lanes.computeIfAbsent(lane, this::newLane);
  }

  private LaneMeters newLane(String lane) {
    Map<Outcome.Status, DoubleAdder> ended = new ConcurrentHashMap<>();
    JOB_OUTCOMES.forEach(status -> ended.put(status, jobsEnded(lane, status)));
    return new LaneMeters(meters.histogram(Metric.JOB_LATENCY, "lane", lane), ended);
  }

  private DoubleAdder jobsEnded(String lane, Outcome.Status status) {
    return meters.counter(Metric.JOBS, "lane", lane, "outcome", Meters.label(status));
  }
}
