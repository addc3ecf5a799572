package dev.orrery.internal.shard;

import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Finds the dimension of a shard that holds an entity. */
final class EntityLocator {
  private final Map<Integer, DimensionRunner> dimensions;
  private final Shards.LocationHints hints = new Shards.LocationHints();

  EntityLocator(Map<Integer, DimensionRunner> dimensions) {
    this.dimensions = dimensions;
  }

  /** Tries what is indexed first, since looking for any other entity builds an index. */
  int holderOf(long id) {
    int likely = hints.likelyHolderOf(id);
    if (holds(likely, population -> population.findIfIndexed(id))) {
      return likely;
    }
    int holder = holderOfAddressable(id);
    return holder != Shards.NOWHERE ? holder : search(id, population -> population.find(id));
  }

  int holderOfAddressable(long id) {
    return search(id, population -> population.findAddressable(id));
  }

  private int search(long id, ToLongFunction<Population> finder) {
    int likely = hints.likelyHolderOf(id);
    if (holds(likely, finder)) {
      return likely;
    }
    for (int ordinal : dimensions.keySet()) {
      if (holds(ordinal, finder)) {
        hints.put(id, ordinal);
        return ordinal;
      }
    }
    return Shards.NOWHERE;
  }

  private boolean holds(int ordinal, ToLongFunction<Population> finder) {
    DimensionRunner dimension = dimensions.get(ordinal);
    return dimension != null
        && finder.applyAsLong(dimension.state().contents().population) != RowAddress.NOWHERE;
  }
}
