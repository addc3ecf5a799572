package dev.orrery.runtime.internal.metrics;

import dev.orrery.internal.shard.Shard;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one simulation's actors. They stand still, and cost nothing, while it has no
 * observer.
 */
public final class SimulationMetrics {
  public final Observers observers = new Observers();
  public final ActorMetrics clock = new ActorMetrics(this, "clock", "clock", null);

  private final Map<Integer, DimensionMetrics> dimensions = new ConcurrentHashMap<>();
  private final List<ActorMetrics> others = new CopyOnWriteArrayList<>();

  private final AtomicLong watchedTicks = new AtomicLong();
  private volatile @Nullable Readings atCensus;

  /** The metrics of all dimensions, by ordinal, as they were after that many watched ticks. */
  public record Readings(long ticks, Map<DimensionMetrics, DimensionMetrics.Reading> dimensions) {}

  public boolean isOn() {
    return !observers.isEmpty();
  }

  /**
   * Metrics for an actor that is neither the clock nor a dimension.
   *
   * @param depth the size of a queue that stands for its mailbox, or null to count its messages
   */
  public ActorMetrics addActor(String role, String name, @Nullable IntSupplier depth) {
    ActorMetrics each = new ActorMetrics(this, role, name, depth);
    others.add(each);
    return each;
  }

  public void removeActor(ActorMetrics each) {
    others.remove(each);
  }

  /** Only the clock may ask, since this makes them if there are none. */
  public DimensionMetrics dimension(int ordinal, String name) {
    return dimensions.computeIfAbsent(
        ordinal,
        unused -> new DimensionMetrics(ordinal, new ActorMetrics(this, "dimension", name, null)));
  }

  public void removeDimension(int ordinal) {
    dimensions.remove(ordinal);
  }

  /** Brings each dimension's size up to date, at a boundary. */
  public void takeCensus(Shard shard) {
    shard.takeCensus(
        (ordinal, name, entities, bytes, footprint, quarantine) ->
            dimension(ordinal, name).size =
                new DimensionMetrics.Size(entities, bytes, footprint, quarantine));
  }

  /** Takes over the figures that shards keep themselves, until this is next called. */
  public void mirror(List<DimensionMetrics.Figures> census) {
    Set<Integer> found = new HashSet<>();
    for (DimensionMetrics.Figures figures : census) {
      found.add(figures.ordinal());
      dimension(figures.ordinal(), figures.name()).mirror(figures);
    }
    dimensions.keySet().retainAll(found);
    atCensus = read();
  }

  void countTick() {
    watchedTicks.incrementAndGet();
  }

  /** The figures as they are now or, if they are mirrored, as they were last taken over. */
  public Readings readings() {
    Readings mirrored = atCensus;
    return mirrored == null ? read() : mirrored;
  }

  private Readings read() {
    long ticks = watchedTicks.get();
    Map<DimensionMetrics, DimensionMetrics.Reading> readings = new LinkedHashMap<>();
    dimensions().forEach(each -> readings.put(each, each.read()));
    return new Readings(ticks, readings);
  }

  @Nullable DimensionMetrics find(int ordinal) {
    return dimensions.get(ordinal);
  }

  /** By ordinal. */
  public List<DimensionMetrics> dimensions() {
    return dimensions.values().stream()
        .sorted(Comparator.comparingInt(each -> each.ordinal))
        .toList();
  }

  /** All but those of dimensions, the clock first. */
  public List<ActorMetrics> otherActors() {
    return Stream.concat(Stream.of(clock), others.stream()).toList();
  }
}
