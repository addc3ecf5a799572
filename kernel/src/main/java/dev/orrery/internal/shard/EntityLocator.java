package dev.orrery.internal.shard;

import dev.orrery.Query;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.KindDef;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Finds the dimension of a shard that holds an entity. */
final class EntityLocator {
  private static final int MIN_MISSES = 10_000;

  private final Map<Integer, DimensionRunner> dimensions;
  private Shards.LocationHints hints = new Shards.LocationHints();

  /** How many dimensions it has searched in vain since it last listed where the entities are. */
  private long misses;

  private long missesBeforeListing;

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
    if (misses > missesBeforeListing) {
      listIfItPays();
    }
    for (int ordinal : dimensions.keySet()) {
      if (holds(ordinal, finder)) {
        hints.put(id, ordinal);
        return ordinal;
      }
      misses++;
    }
    return Shards.NOWHERE;
  }

  /**
   * Notes where each entity is that has left its first dimension, once searching has cost more than
   * that does. Otherwise finding each of them would take a search of all dimensions.
   */
  private void listIfItPays() {
    missesBeforeListing =
        MIN_MISSES
            + dimensions.values().stream()
                .mapToLong(each -> 1L + populationOf(each).count(Query.EVERYTHING))
                .sum();
    if (misses > missesBeforeListing) {
      misses = 0;
      hints = new Shards.LocationHints();
      dimensions.forEach((ordinal, dimension) -> listStrangers(ordinal, populationOf(dimension)));
    }
  }

  private void listStrangers(int ordinal, Population population) {
    for (EntityTable table : population.occupiedTables()) {
      for (int row = 0; row < table.rows.size(); row++) {
        long id = table.rows.getLong(KindDef.ID, row);
        if (!table.isGap(row) && Ids.ordinalOf(id) != ordinal) {
          hints.put(id, ordinal);
        }
      }
    }
  }

  private static Population populationOf(DimensionRunner dimension) {
    return dimension.state().contents().population;
  }

  private boolean holds(int ordinal, ToLongFunction<Population> finder) {
    DimensionRunner dimension = dimensions.get(ordinal);
    return dimension != null && finder.applyAsLong(populationOf(dimension)) != RowAddress.NOWHERE;
  }
}
