package dev.orrery.runtime.internal.metrics;

import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.transaction.LocalDimensions;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One simulation's tallies. They stand still, and cost nothing, while it has no observer. */
public final class SimulationMetrics {
  public final Observers observers = new Observers();
  public final ActorMetrics clock = new ActorMetrics(this, "clock", "clock");

  private final Map<Integer, DimensionMetrics> dimensions = new ConcurrentHashMap<>();
  private final List<ActorMetrics> others = new CopyOnWriteArrayList<>();

  private volatile @Nullable ShardMonitor shards;
  private Map<String, DimensionMetrics> byName = Map.of();
  private final AtomicLong watchedTicks = new AtomicLong();
  private volatile Readings atCensus = new Readings(0, Map.of());

  /** The tallies of all dimensions, by ordinal, as they were after that many watched ticks. */
  public record Readings(long ticks, Map<DimensionMetrics, DimensionMetrics.Reading> dimensions) {}

  /** The nodes, if this is the clock of a cluster. */
  public @Nullable ShardMonitor shards() {
    return shards;
  }

  public void lookAt(ShardMonitor nodes) {
    shards = nodes;
  }

  public boolean isOn() {
    return !observers.isEmpty();
  }

  /** A tally for an actor that is neither the clock nor a dimension. */
  public ActorMetrics addActor(String role, String name) {
    ActorMetrics tally = new ActorMetrics(this, role, name);
    others.add(tally);
    return tally;
  }

  public void removeActor(ActorMetrics tally) {
    others.remove(tally);
  }

  /** Only the clock may ask, since this makes the tally if there is none. */
  public DimensionMetrics dimension(DimensionRunner worker) {
    DimensionState image = worker.image();
    return dimensions.computeIfAbsent(
        image.contents().ordinal,
        ordinal ->
            new DimensionMetrics(ordinal, new ActorMetrics(this, "dimension", image.name())));
  }

  public void removeDimension(int ordinal) {
    dimensions.remove(ordinal);
  }

  /** Brings each dimension's size up to date, at a boundary. */
  public void takeCensus(LocalDimensions workers) {
    ShardMonitor nodes = shards;
    if (nodes == null) {
      workers.all().forEach(worker -> dimension(worker).measure(worker.image()));
      return;
    }
    Set<Integer> found = new HashSet<>();
    for (ShardMonitor.Figures figures : nodes.census()) {
      found.add(figures.ordinal());
      dimensions
          .computeIfAbsent(
              figures.ordinal(),
              ordinal ->
                  new DimensionMetrics(
                      ordinal, new ActorMetrics(this, "dimension", figures.name())))
          .mirror(figures);
    }
    dimensions.keySet().retainAll(found);
    byName =
        dimensions.values().stream()
            .collect(Collectors.toMap(DimensionMetrics::name, tally -> tally));
    atCensus = read();
  }

  void countTick() {
    watchedTicks.incrementAndGet();
  }

  /** As they are now or, in a cluster, as they were at the last census. */
  public Readings readings() {
    return shards == null ? read() : atCensus;
  }

  private Readings read() {
    long ticks = watchedTicks.get();
    Map<DimensionMetrics, DimensionMetrics.Reading> readings = new LinkedHashMap<>();
    dimensions().forEach(tally -> readings.put(tally, tally.read()));
    return new Readings(ticks, readings);
  }

  /** The tally of a dimension that a census has found. */
  @Nullable DimensionMetrics named(String name) {
    return byName.get(name);
  }

  /** By ordinal. */
  public List<DimensionMetrics> dimensions() {
    return dimensions.values().stream()
        .sorted(Comparator.comparingInt(tally -> tally.ordinal))
        .toList();
  }

  /** All but those of dimensions, the clock first. */
  public List<ActorMetrics> staff() {
    return Stream.concat(Stream.of(clock), others.stream()).toList();
  }
}
