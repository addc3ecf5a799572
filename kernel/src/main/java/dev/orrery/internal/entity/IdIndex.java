package dev.orrery.internal.entity;

import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.field.KindDef;
import org.jspecify.annotations.Nullable;

/** Finds a population's entities by id. It costs nothing until it is first asked. */
final class IdIndex {
  private final boolean addressableOnly;
  private volatile @Nullable LongMap addresses;

  IdIndex(boolean addressableOnly) {
    this.addressableOnly = addressableOnly;
  }

  boolean isBuilt() {
    return addresses != null;
  }

  long find(Population population, long id) {
    LongMap known = addresses;
    if (known == null) {
      // Two readers of one snapshot may both build it, which is harmless.
      known = build(population);
      addresses = known;
    }
    return known.get(id);
  }

  void put(Population population, long address) {
    LongMap known = addresses;
    if (known != null && covers(population, population.kindAt(address))) {
      known.put(population.idAt(address), address);
    }
  }

  /** Forgets the entity at an address, unless it is known to be at another by now. */
  void remove(Population population, long address) {
    LongMap known = addresses;
    if (known != null && known.get(population.idAt(address)) == address) {
      known.remove(population.idAt(address));
    }
  }

  void discard() {
    addresses = null;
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
