package dev.orrery.internal.exclusive;

import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.dimension.DimensionWorker;
import dev.orrery.internal.entity.Place;
import dev.orrery.internal.entity.Population;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The live dimensions by ordinal, and the way to find an entity among them. */
public final class Workers {
  /** Above any likely number of players, so that the hints are seldom forgotten. */
  private static final int MAX_HINTS = 1 << 20;

  /** The watchdog reads it from another thread. */
  private final Map<Integer, DimensionWorker> byOrdinal = new ConcurrentHashMap<>();

  /** Where each entity was last found. An id is in one place, so no result depends on these. */
  private LongMap hints = new LongMap();

  private IntConsumer onRemoved = ordinal -> {};

  public DimensionWorker get(int ordinal) {
    return Objects.requireNonNull(byOrdinal.get(ordinal));
  }

  public Optional<DimensionWorker> withOrdinal(int ordinal) {
    return Optional.ofNullable(byOrdinal.get(ordinal));
  }

  /** All of them, in no order. Any thread may ask. */
  public Collection<DimensionWorker> all() {
    return byOrdinal.values();
  }

  public void add(DimensionWorker worker) {
    byOrdinal.put(worker.image().contents().ordinal, worker);
  }

  /** Has the driver told of each dimension whose removal has succeeded. */
  public void onRemoved(IntConsumer action) {
    onRemoved = action;
  }

  void remove(int ordinal) {
    byOrdinal.remove(ordinal);
  }

  void announceRemoval(int ordinal) {
    onRemoved.accept(ordinal);
  }

  /** The dimension that holds an entity of an addressable kind, if one does. */
  public @Nullable DimensionWorker findAddressable(long id) {
    return search(id, population -> population.findAddressable(id));
  }

  /** The dimension that holds an entity, if one does. */
  @Nullable DimensionWorker find(long id) {
    DimensionWorker holder = byOrdinal.get(hintFor(id));
    if (holder != null && holds(holder, population -> population.findIfIndexed(id))) {
      return holder;
    }
    holder = findAddressable(id);
    return holder != null ? holder : search(id, population -> population.find(id));
  }

  private @Nullable DimensionWorker search(long id, ToLongFunction<Population> finder) {
    DimensionWorker likely = byOrdinal.get(hintFor(id));
    if (likely != null && holds(likely, finder)) {
      return likely;
    }
    for (DimensionWorker worker : all()) {
      if (holds(worker, finder)) {
        hints = hints.size() < MAX_HINTS ? hints : new LongMap();
        hints.put(id, worker.image().contents().ordinal);
        return worker;
      }
    }
    return null;
  }

  private int hintFor(long id) {
    long hint = hints.get(id);
    return hint == LongMap.ABSENT ? Ids.ordinalOf(id) : (int) hint;
  }

  private static boolean holds(DimensionWorker worker, ToLongFunction<Population> finder) {
    return finder.applyAsLong(worker.image().contents().population) != Place.NOWHERE;
  }
}
