package dev.orrery.inspector.internal.metrics;

import dev.orrery.inspector.internal.sample.Sample;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.clock.ShardBackend.Node;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.ActorMetrics;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.thread.Daemons;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All meters of one simulation in one registry. Reading one never waits for the world.
 *
 * <p>A timer thread refreshes them each second. It is not one of the simulation's threads, since
 * the metrics must go on while those are stuck. The lock orders that thread, scrapes and closing.
 */
public final class SimulationMeters implements SimulationHandle.Resource {
  static final String NODE = "cluster_node";

  private static final Logger LOG = LoggerFactory.getLogger(SimulationMeters.class);
  private static final double SHARE_OF_CENSUS = 0.005;

  /** How many samples of the tick count, one each second, the tick rate is taken over. */
  private static final int RATE_SAMPLES = 5;

  private final SimulationHandle handle;
  private final Meters meters;
  private final List<Observer> observers = new ArrayList<>();
  private final Sample<Boolean> census;
  private final DimensionSeries dimensions;
  private final EventMeters events;
  private final ScheduledExecutorService timer = Daemons.timer("orrery-metrics");
  private final Deque<TickCount> tickCounts = new ConcurrentLinkedDeque<>();
  private volatile long entityCount;
  private volatile int dimensionCount;
  private boolean closed;

  private record TickCount(long nanos, long ticks) {}

  private SimulationMeters(SimulationHandle handle, Meters meters, int dimensionLimit) {
    this.handle = handle;
    this.meters = meters;
    events = new EventMeters(meters, handle.settings.tickRate(), isCluster());
    census =
        new Sample<>(
            handle,
            SHARE_OF_CENSUS,
            (world, last) -> {
              handle.shards().takeCensus();
              return new Sample.Taken<>(true, 0);
            });
    dimensions = new DimensionSeries(meters.group("dimensions"), dimensionLimit);
  }

  /**
   * Registers the meters. Throws if the simulation is closed, or if the registry has one with the
   * same tags.
   */
  public static SimulationMeters bind(
      SimulationHandle handle, MeterRegistry registry, Tags tags, int dimensionLimit) {
    Meters meters = new Meters(registry, tags);
    if (!meters.claim(Metric.WORLD_TICK, () -> handle.progress().figures().tick())) {
      throw new IllegalStateException(
          "this registry has the metrics of a simulation with the same tags; give each a tag of its"
              + " own, such as Tag.of(\"world\", name)");
    }
    SimulationMeters bound = new SimulationMeters(handle, meters, dimensionLimit);
    try {
      bound.start();
      handle.admit(bound);
    } catch (RuntimeException e) {
      bound.close();
      throw e;
    }
    return bound;
  }

  private void start() {
    ClockStatus progress = handle.progress();
    meters.gauge(
        Metric.HEALTHY, () -> progress.failure() == null && handle.stalls().isEmpty() ? 1 : 0);
    meters.gauge(Metric.RUNNING, () -> progress.isRunning() && progress.failure() == null ? 1 : 0);
    meters.gauge(Metric.DIMENSIONS, () -> dimensionCount);
    meters.gauge(Metric.ENTITIES, () -> entityCount);
    meters.total(Metric.TICKS, () -> progress.figures().ticks());
    meters.total(Metric.TICKS_SKIPPED, () -> progress.figures().skippedTicks());
    meters.gauge(Metric.TICK_RATE, this::tickRate);
    meters.gauge(Metric.TICK_RUNNING, this::busySeconds);
    if (isCluster()) {
      meters.total(Metric.CLUSTER_RECOVERIES, handle.shards()::recoveries);
    }
    handle.world().model().outboxNames().forEach(this::addOutbox);
    observe(events);
    if (handle.settings.saves().store().isPresent()) {
      observe(new SaveMeters(meters, handle));
    }
    everySecond();
    repeat(Duration.ofSeconds(1), this::everySecond);
  }

  /** Has an observer told what the simulation does, until these meters are closed. */
  public synchronized void observe(Observer observer) {
    if (!closed) {
      observers.add(observer);
      handle.metrics.observers.add(observer);
    }
  }

  /** Runs work that does not block on the timer thread, until these meters are closed. */
  @SuppressWarnings("FutureReturnValueIgnored") // Closing shuts the timer down.
  public synchronized void repeat(Duration period, Runnable work) {
    if (!closed) {
      timer.scheduleWithFixedDelay(work, period.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  /** Refreshes the meters for a scrape. It waits only briefly for a new census of the world. */
  public void refreshNow() {
    census.fresh();
    refresh();
  }

  private void everySecond() {
    tickCounts.addLast(new TickCount(System.nanoTime(), handle.progress().figures().ticks()));
    if (tickCounts.size() > RATE_SAMPLES) {
      tickCounts.removeFirst();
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
      List<DimensionMetrics> current = handle.metrics.dimensions();
      dimensionCount = current.size();
      entityCount = current.stream().mapToLong(dimension -> dimension.size().entities()).sum();
      dimensions.refresh(current);
      meters
          .group("nodes")
          .keepOnly(handle.shards().nodes().stream().map(Node::name).toList(), this::addNode);
      meters.group("actors").keepOnly(handle.metrics.otherActors(), SimulationMeters::addActor);
      meters
          .group("lanes")
          .keepOnly(handle.shards().lanes().stream().map(LaneLoad::lane).toList(), this::addLane);
      meters
          .group("stalls")
          .keepOnly(
              handle.stalls().stream()
                  .map(stall -> List.of("dimension", stall.dimension(), "hook", stall.hook()))
                  .toList(),
              (labels, own) ->
                  own.gauge(Metric.STALL, this::busySeconds, labels.toArray(String[]::new)));
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    handle.leave(this);
    timer.shutdownNow();
    observers.forEach(handle.metrics.observers::remove);
    meters.remove();
  }

  private static void addActor(ActorMetrics actor, Meters own) {
    String[] labels = {"role", actor.role, "actor", actor.name};
    own.gauge(Metric.ACTOR_MAILBOX, () -> actor.read().mailboxSize(), labels);
    own.total(Metric.ACTOR_WAIT, () -> Meters.seconds(actor.read().waitedNanos()), labels);
    own.total(Metric.ACTOR_MESSAGES, () -> actor.read().processed(), labels);
    own.total(Metric.ACTOR_BUSY, () -> Meters.seconds(actor.read().busyNanos()), labels);
  }

  private void addOutbox(String name) {
    String[] label = {"outbox", name};
    meters.gauge(Metric.OUTBOX_BACKLOG, () -> handle.world().backlogOf(name), label);
    meters.gauge(Metric.OUTBOX_LIMIT, () -> handle.world().model().outboxLimit(name), label);
    meters.gauge(Metric.OUTBOX_AGE, () -> handle.world().backlogAgeMillis(name) / 1e3, label);
  }

  private void addNode(String name, Meters own) {
    String[] label = {NODE, name};
    own.gauge(Metric.NODE_REACHABLE, ofNode(name, node -> node.isReachable() ? 1 : 0), label);
    own.gauge(Metric.NODE_DIMENSIONS, ofNode(name, Node::dimensions), label);
    own.total(Metric.NODE_WORK, ofNode(name, node -> Meters.seconds(node.workNanos())), label);
    own.total(Metric.NODE_SENT, ofNode(name, Node::bytesSent), label);
    own.total(Metric.NODE_RECEIVED, ofNode(name, Node::bytesReceived), label);
  }

  private DoubleSupplier ofNode(String name, ToDoubleFunction<Node> part) {
    return () ->
        handle.shards().nodes().stream()
            .filter(node -> node.name().equals(name))
            .mapToDouble(part)
            .sum();
  }

  private boolean isCluster() {
    return !handle.shards().nodes().isEmpty();
  }

  private void addLane(String lane, Meters own) {
    events.metersOf(lane);
    own.gauge(Metric.JOBS_QUEUED, () -> load(lane, LaneLoad::queued), "lane", lane);
    own.gauge(Metric.JOBS_RUNNING, () -> load(lane, LaneLoad::running), "lane", lane);
  }

  private int load(String lane, ToIntFunction<LaneLoad> part) {
    return handle.shards().lanes().stream()
        .filter(load -> load.lane().equals(lane))
        .mapToInt(part)
        .sum();
  }

  private double busySeconds() {
    return Meters.seconds(handle.busyNanos());
  }

  private double tickRate() {
    TickCount first = tickCounts.peekFirst();
    return first == null
        ? 0
        : (double) (handle.progress().figures().ticks() - first.ticks)
            / Meters.seconds(Math.max(1, System.nanoTime() - first.nanos));
  }

  /** The meters of a simulation that has somewhere to save. */
  private static final class SaveMeters implements Observer {
    private final Timer pauses;
    private final Timer durations;
    private final DoubleAdder written;

    SaveMeters(Meters meters, SimulationHandle handle) {
      pauses = meters.timer(Metric.SAVE_PAUSE);
      durations = meters.timer(Metric.SAVE_DURATION);
      written = meters.counter(Metric.SAVE_WRITTEN);
      meters.total(Metric.SAVES, () -> handle.saves().completed(), "outcome", "done");
      meters.total(Metric.SAVES, () -> handle.saves().failed(), "outcome", "failed");
      meters.gauge(Metric.SAVE_SIZE, () -> lastGood(handle).map(SaveInfo::bytes).orElse(0L));
      // A world whose saves have all failed must set off an alert on the age too.
      Instant since = Instant.now();
      meters.gauge(
          Metric.SAVE_AGE,
          () ->
              Duration.between(lastGood(handle).map(SaveInfo::time).orElse(since), Instant.now())
                      .toMillis()
                  / 1e3);
    }

    private static Optional<SaveInfo> lastGood(SimulationHandle handle) {
      SaveStats saves = handle.saves();
      return saves.last().or(saves::restored);
    }

    @Override
    public void savePaused(long nanos) {
      pauses.record(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void saveEnded(@Nullable SaveInfo save, long nanos) {
      if (save != null) {
        durations.record(nanos, TimeUnit.NANOSECONDS);
        written.add((double) save.bytesWritten());
      }
    }
  }
}
