package dev.orrery.runtime.internal.watch;

import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.DimensionWorker;
import dev.orrery.internal.exclusive.Workers;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** One simulation's tallies. They stand still, and cost nothing, while it has no observer. */
public final class Watch {
  public final Observers observers = new Observers();
  public final ActorTally clock = new ActorTally(this, "clock", "clock");

  private final Map<Integer, DimensionTally> dimensions = new ConcurrentHashMap<>();
  private final List<ActorTally> others = new CopyOnWriteArrayList<>();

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
    workers.all().forEach(worker -> dimension(worker).measure(worker.image()));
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
