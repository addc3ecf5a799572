package dev.orrery.internal.entity;

import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.field.KindDef;
import org.jspecify.annotations.Nullable;

/** Finds a population's entities by id. It costs nothing until it is first asked. */
final class IdIndex {
  private final boolean addressableOnly;
  private volatile @Nullable LongMap places;

  IdIndex(boolean addressableOnly) {
    this.addressableOnly = addressableOnly;
  }

  boolean isBuilt() {
    return places != null;
  }

  long find(Population population, long id) {
    LongMap known = places;
    if (known == null) {
      // Two readers of one snapshot may both build it, which is harmless.
      known = build(population);
      places = known;
    }
    return known.get(id);
  }

  void put(Population population, long place) {
    LongMap known = places;
    if (known != null && covers(population, population.kindAt(place))) {
      known.put(population.idAt(place), place);
    }
  }

  /** Forgets the entity at a place, unless it is known to be at another by now. */
  void remove(Population population, long place) {
    LongMap known = places;
    if (known != null && known.get(population.idAt(place)) == place) {
      known.remove(population.idAt(place));
    }
  }

  void discard() {
    places = null;
  }

  private boolean covers(Population population, int kind) {
    return !addressableOnly || population.model.isAddressable(kind);
  }

  private LongMap build(Population population) {
    LongMap built = new LongMap();
    int kinds = population.model.kindCount();
    for (int number = 0; number < 2 * kinds; number++) {
      EntityTable table =
          covers(population, number % kinds) ? population.tableNumbered(number) : null;
      for (int row = 0; table != null && row < table.rows.size(); row++) {
        if (!table.isGap(row)) {
          built.put(table.rows.getLong(KindDef.ID, row), RowAddress.of(number, row));
        }
      }
    }
    return built;
  }
}
