package dev.orrery.runtime.internal.watch;

import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.DimensionWorker;
import dev.orrery.internal.exclusive.Workers;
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
public final class Watch {
  public final Observers observers = new Observers();
  public final ActorTally clock = new ActorTally(this, "clock", "clock");

  private final Map<Integer, DimensionTally> dimensions = new ConcurrentHashMap<>();
  private final List<ActorTally> others = new CopyOnWriteArrayList<>();

  private volatile @Nullable Afar afar;
  private Map<String, DimensionTally> byName = Map.of();
  private final AtomicLong watchedTicks = new AtomicLong();
  private volatile Readings atCensus = new Readings(0, Map.of());

  /** The tallies of all dimensions, by ordinal, as they were after that many watched ticks. */
  public record Readings(long ticks, Map<DimensionTally, DimensionTally.Reading> dimensions) {}

  /** The nodes, if this is the clock of a cluster. */
  public @Nullable Afar afar() {
    return afar;
  }

  public void lookAt(Afar nodes) {
    afar = nodes;
  }

  public boolean isOn() {
    return !observers.isEmpty();
  }

  /** A tally for an actor that is neither the clock nor a dimension. */
  public ActorTally addActor(String role, String name) {
    ActorTally tally = new ActorTally(this, role, name);
    others.add(tally);
    return tally;
  }

  public void removeActor(ActorTally tally) {
    others.remove(tally);
  }

  /** Only the clock may ask, since this makes the tally if there is none. */
  public DimensionTally dimension(DimensionWorker worker) {
    DimensionImage image = worker.image();
    return dimensions.computeIfAbsent(
        image.contents().ordinal,
        ordinal -> new DimensionTally(ordinal, new ActorTally(this, "dimension", image.name())));
  }

  public void removeDimension(int ordinal) {
    dimensions.remove(ordinal);
  }

  /** Brings each dimension's size up to date, at a boundary. */
  public void takeCensus(Workers workers) {
    Afar nodes = afar;
    if (nodes == null) {
      workers.all().forEach(worker -> dimension(worker).measure(worker.image()));
      return;
    }
    Set<Integer> found = new HashSet<>();
    for (Afar.Figures figures : nodes.census()) {
      found.add(figures.ordinal());
      dimensions
          .computeIfAbsent(
              figures.ordinal(),
              ordinal ->
                  new DimensionTally(ordinal, new ActorTally(this, "dimension", figures.name())))
          .mirror(figures);
    }
    dimensions.keySet().retainAll(found);
    byName =
        dimensions.values().stream()
            .collect(Collectors.toMap(DimensionTally::name, tally -> tally));
    atCensus = read();
  }

  void countTick() {
    watchedTicks.incrementAndGet();
  }

  /** As they are now or, in a cluster, as they were at the last census. */
  public Readings readings() {
    return afar == null ? read() : atCensus;
  }

  private Readings read() {
    long ticks = watchedTicks.get();
    Map<DimensionTally, DimensionTally.Reading> readings = new LinkedHashMap<>();
    dimensions().forEach(tally -> readings.put(tally, tally.read()));
    return new Readings(ticks, readings);
  }

  /** The tally of a dimension that a census has found. */
  @Nullable DimensionTally named(String name) {
    return byName.get(name);
  }

  /** By ordinal. */
  public List<DimensionTally> dimensions() {
    return dimensions.values().stream()
        .sorted(Comparator.comparingInt(tally -> tally.ordinal))
        .toList();
  }

  /** All but those of dimensions, the clock first. */
  public List<ActorTally> staff() {
    return Stream.concat(Stream.of(clock), others.stream()).toList();
  }
}
