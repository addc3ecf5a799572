package dev.orrery.internal.entity;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.timer.Timer;
import dev.orrery.internal.value.ValueHash;
import dev.orrery.internal.value.Weight;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hashes what a model can observe of a dimension's contents, in the order that it would see. A link
 * or a reference counts as the id behind it, and nothing depends on pages or their sharing.
 */
public final class ContentHash {
  private static final int LIGHT_VALUE = 16;

  private final Population population;
  private final Hasher hasher;
  private final ValueHash values;

  private ContentHash(Population population, Hasher hasher) {
    this.population = population;
    this.hasher = hasher;
    values = new ValueHash(hasher);
  }

  /** Adds contents that have no gaps to a hash. */
  public static void add(Contents contents, Hasher hasher) {
    hasher.add(contents.spawnCount).add(contents.timerCount);
    new ContentHash(contents.population, hasher).addTable(contents.variables);
    contents.storages.forEach((storage, rows) -> rows.addTo(hasher.add(storage.name())));
    contents.layers.values().forEach(layer -> layer.addTo(hasher));
    add(contents.population, hasher);
    contents.jobs.addTo(hasher);
  }

  /** Adds the counts, the variables, and one entity in {@code stride}, picked by the turn. */
  public static void addSample(Contents contents, Hasher hasher, long turn, long stride) {
    Population population = contents.population;
    ContentHash hash = new ContentHash(population, hasher);
    hasher.add(contents.spawnCount).add(contents.timerCount).add(population.timers.rows().size());
    if (contents.jobs.started > 0) {
      hasher.add(contents.jobs.started).add(contents.jobs.rows.size());
    }
    hash.addOutline(contents.variables, 0);
    contents.storages.values().forEach(rows -> hasher.add(rows.size()));
    for (int kind = 0; kind < population.model.kindCount(); kind++) {
      EntityTable table = population.existingTable(kind);
      int size = table == null ? 0 : table.rows.size();
      hasher.add(size);
      for (long row = turn % stride; table != null && row < size; row += stride) {
        hash.addOutline(table, (int) row);
      }
    }
  }

  /** Adds a population that has no gaps to a hash. */
  public static void add(Population population, Hasher hasher) {
    ContentHash hash = new ContentHash(population, hasher);
    for (int kind = 0; kind < population.model.kindCount(); kind++) {
      EntityTable table = population.existingTable(kind);
      if (table != null && table.rows.size() > 0) {
        hash.addTable(table);
      }
    }
    List<Timer> timers = population.timers.all();
    hasher.add(timers.size());
    for (Timer timer : timers) {
      hasher.add(timer.id()).add(timer.dueTick());
      hash.addLink(timer.owner());
      hash.values.add(timer.value());
    }
    population.intents.forEach(
        population.links,
        (destination, place) -> hasher.add(population.idAt(place)).add(destination));
    hasher.add(0);
  }

  private void addTable(EntityTable table) {
    PagedTable rows = table.rows;
    hasher.add(table.kind.name()).add(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      hasher.add(rows.getLong(KindDef.ID, row));
      addRiders(rows.getInt(KindDef.LINK, row));
    }
    for (FieldDef field : table.kind.fieldDefs()) {
      hasher.add(field.name());
      for (int row = 0; row < rows.size(); row++) {
        addCell(field, rows.blockOf(row), PagedTable.indexOf(row));
      }
    }
  }

  /** Adds a row, with no more than the size of each list and map, and no large value. */
  private void addOutline(EntityTable table, int row) {
    for (FieldDef field : table.kind.fieldDefs()) {
      Object cell =
          field.column().bank() == ArrayType.OBJECT
              ? table.rows.getObject(field.column(), row)
              : null;
      if (field instanceof FieldDef.OfList) {
        hasher.add(StoredList.of(cell).items.size());
      } else if (field instanceof FieldDef.OfMap) {
        hasher.add(StoredMap.of(cell).entries.size());
      } else if (Weight.of(cell, LIGHT_VALUE) <= LIGHT_VALUE) {
        addCell(field, table.rows.blockOf(row), PagedTable.indexOf(row));
      }
    }
  }

  private void addRiders(int link) {
    Links links = population.links;
    for (int rider = links.firstRider(link); rider != 0; rider = links.nextRider(rider)) {
      addLink(rider);
    }
    addLink(0);
  }

  private void addCell(FieldDef field, Block block, int index) {
    int at = field.column().index();
    switch (field.column().bank()) {
      case BOOLEAN -> hasher.add(block.booleans[at][index]);
      case INT -> hasher.add(block.ints[at][index]);
      case LONG -> {
        long cell = block.longs[at][index];
        hasher.add(field.holdsRefs() ? population.idBehind(cell) : cell);
      }
      case FLOAT -> hasher.addReal(block.floats[at][index]);
      case DOUBLE -> hasher.addReal(block.doubles[at][index]);
      case OBJECT -> addObject(field, block.objects[at][index]);
    }
  }

  private void addObject(FieldDef field, @Nullable Object cell) {
    if (field instanceof FieldDef.OfList) {
      hasher.add(StoredList.of(cell).items.size());
      StoredList.of(cell).items.forEach(item -> addElement(field, item));
    } else if (field instanceof FieldDef.OfMap) {
      hasher.add(StoredMap.of(cell).entries.size());
      for (Map.Entry<Object, Object> entry : StoredMap.of(cell).entries.entrySet()) {
        values.add(entry.getKey());
        addElement(field, entry.getValue());
      }
    } else {
      values.add(cell);
    }
  }

  private void addElement(FieldDef field, Object element) {
    if (field.holdsRefs()) {
      hasher.add(population.idBehind((Long) element));
    } else {
      values.add(element);
    }
  }

  private void addLink(int link) {
    hasher.add(link == 0 ? 0 : population.idAt(population.links.placeOf(link)));
  }
}
