package dev.orrery.inspector.internal.metrics;

import dev.orrery.inspector.internal.sample.Sample;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.ActorMetrics;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.thread.Daemons;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All meters of one simulation in one registry. Reading one never waits for the world. */
public final class SimulationMeters implements SimulationHandle.Resource {
  private static final Logger LOG = LoggerFactory.getLogger(SimulationMeters.class);
  private static final double SHARE_OF_CENSUS = 0.005;

  /** It has one for each second. */
  private static final int RATE_MARKS = 5;

  private final SimulationHandle window;
  private final Meters meters;
  private final List<Observer> observers = new ArrayList<>();
  private final Sample<Boolean> census;
  private final DimensionSeries dimensions;
  private final Optional<ClusterMeters> cluster;
  private final Roll<ActorMetrics> staff;
  private final Roll<String> lanes;
  private final Roll<List<String>> stalls;
  private final ScheduledExecutorService timer = Daemons.timer("orrery-metrics");
  private final Deque<Mark> marks = new ConcurrentLinkedDeque<>();
  private volatile long entityCount;
  private volatile int dimensionCount;
  private boolean closed;

  private record Mark(long nanos, long ticks) {}

  private SimulationMeters(SimulationHandle window, Meters meters, int dimensionLimit) {
    this.window = window;
    this.meters = meters;
    EventMeters events = new EventMeters(meters, window.settings.tickRate());
    observers.add(events);
    cluster =
        Optional.of(window.shards())
            .filter(shards -> !shards.nodes().isEmpty())
            .map(shards -> new ClusterMeters(meters, shards));
    cluster.ifPresent(observers::add);
    if (window.settings.saves().store().isPresent()) {
      observers.add(new SaveMeters(meters, window));
    }
    census =
        new Sample<>(
            window,
            SHARE_OF_CENSUS,
            (world, last) -> {
              window.shards().takeCensus();
              return new Sample.Taken<>(true, 0);
            });
    dimensions = new DimensionSeries(meters, dimensionLimit);
    staff = new Roll<>(meters, SimulationMeters::addActor);
    lanes =
        new Roll<>(
            meters,
            (lane, own) -> {
              events.expect(lane);
              own.gauge(Metric.JOBS_QUEUED, () -> load(lane, LaneLoad::queued), "lane", lane);
              own.gauge(Metric.JOBS_RUNNING, () -> load(lane, LaneLoad::running), "lane", lane);
            });
    stalls =
        new Roll<>(
            meters,
            (where, own) ->
                own.gauge(
                    Metric.STALL,
                    this::busySeconds,
                    "dimension",
                    where.get(0),
                    "hook",
                    where.get(1)));
  }

  /** Throws if the simulation is closed, or if the registry has one with the same tags. */
  public static SimulationMeters bind(
      SimulationHandle window, MeterRegistry registry, Tags tags, int dimensionLimit) {
    Meters meters = new Meters(registry, tags);
    if (!meters.claim(Metric.WORLD_TICK, () -> window.progress().figures().tick())) {
      throw new IllegalStateException(
          "this registry has the metrics of a simulation with the same tags; give each a tag of its"
              + " own, such as Tag.of(\"world\", name)");
    }
    SimulationMeters bound = new SimulationMeters(window, meters, dimensionLimit);
    try {
      bound.start();
      window.admit(bound);
    } catch (RuntimeException e) {
      bound.close();
      throw e;
    }
    return bound;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer is shut down.
  private void start() {
    ClockStatus progress = window.progress();
    meters.gauge(
        Metric.HEALTHY, () -> progress.failure() == null && window.stalls().isEmpty() ? 1 : 0);
    meters.gauge(Metric.RUNNING, () -> progress.isRunning() && progress.failure() == null ? 1 : 0);
    meters.gauge(Metric.DIMENSIONS, () -> dimensionCount);
    meters.gauge(Metric.ENTITIES, () -> entityCount);
    meters.total(Metric.TICKS, () -> progress.figures().ticks());
    meters.total(Metric.TICKS_SKIPPED, () -> progress.figures().skippedTicks());
    meters.gauge(Metric.TICK_RATE, this::tickRate);
    meters.gauge(Metric.TICK_RUNNING, this::busySeconds);
    observers.forEach(window.watch.observers::add);
    everySecond();
    timer.scheduleWithFixedDelay(this::everySecond, 1, 1, TimeUnit.SECONDS);
  }

  /** Brings all up to date for a scrape, as far as the world allows at once. */
  public void refreshNow() {
    census.fresh();
    refresh();
  }

  private void everySecond() {
    marks.addLast(new Mark(System.nanoTime(), window.progress().figures().ticks()));
    if (marks.size() > RATE_MARKS) {
      marks.removeFirst();
    }
    try {
      refresh();
      census.renew();
    } catch (RuntimeException e) {
      LOG.warn("the metrics could not be brought up to date", e);
    }
  }

  private synchronized void refresh() {
    if (!closed) {
      List<DimensionMetrics> tallies = window.watch.dimensions();
      dimensionCount = tallies.size();
      entityCount = tallies.stream().mapToLong(tally -> tally.size().entities()).sum();
      dimensions.refresh(tallies);
      cluster.ifPresent(ClusterMeters::refresh);
      staff.keepOnly(window.watch.staff());
      lanes.keepOnly(window.lanes().stream().map(LaneLoad::lane).toList());
      stalls.keepOnly(
          window.stalls().stream().map(stall -> List.of(stall.dimension(), stall.hook())).toList());
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    window.leave(this);
    timer.shutdownNow();
    observers.forEach(window.watch.observers::remove);
    dimensions.refresh(List.of());
    cluster.ifPresent(ClusterMeters::close);
    Stream.of(staff, lanes, stalls).forEach(roll -> roll.keepOnly(List.of()));
    meters.remove();
  }

  private static void addActor(ActorMetrics actor, Meters own) {
    String[] labels = {"role", actor.role, "actor", actor.name};
    own.gauge(Metric.ACTOR_MAILBOX, () -> actor.read().mailboxSize(), labels);
    own.total(Metric.ACTOR_WAIT, () -> Meters.seconds(actor.read().waitedNanos()), labels);
    own.total(Metric.ACTOR_MESSAGES, () -> actor.read().processed(), labels);
    own.total(Metric.ACTOR_BUSY, () -> Meters.seconds(actor.read().busyNanos()), labels);
  }

  private int load(String lane, ToIntFunction<LaneLoad> part) {
    return window.lanes().stream().filter(load -> load.lane().equals(lane)).mapToInt(part).sum();
  }

  private double busySeconds() {
    return Meters.seconds(window.busyNanos());
  }

  private double tickRate() {
    Mark first = marks.peekFirst();
    return first == null
        ? 0
        : (double) (window.progress().figures().ticks() - first.ticks)
            / Meters.seconds(Math.max(1, System.nanoTime() - first.nanos));
  }
}
