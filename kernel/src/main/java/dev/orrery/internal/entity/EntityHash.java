package dev.orrery.internal.entity;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.timer.Timer;
import dev.orrery.internal.value.ValueHash;
import dev.orrery.internal.value.Weight;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds what a model can observe of a population to the state hash, in the order that it would see.
 * A link or a reference counts as the id behind it, and nothing depends on pages or their sharing.
 * The tables must have no gaps.
 */
public final class EntityHash {
  /** A sample leaves out a value of more than this many cells. */
  private static final int LIGHT_VALUE = 16;

  private final Population population;
  private final Hasher hasher;
  private final LongConsumer numbers;
  private final Consumer<@Nullable Object> values;

  public EntityHash(Population population, Hasher hasher) {
    this.population = population;
    this.hasher = hasher;
    numbers = hasher::add;
    values = new ValueHash(hasher)::add;
  }

  /** Adds the size of each kind, and the outline of one entity in {@code stride}. */
  public void addSample(long turn, long stride) {
    for (int kind = 0; kind < population.model.kindCount(); kind++) {
      EntityTable table = population.existingTable(kind);
      int size = table == null ? 0 : table.rows.size();
      hasher.add(size);
      for (long row = turn % stride; table != null && row < size; row += stride) {
        addOutline(table, (int) row);
      }
    }
  }

  /** Adds the entities with their riders, then the timers, then the intents. */
  public void addPopulation() {
    population.occupiedTables().forEach(this::addTable);
    List<Timer> timers = population.timers.all();
    hasher.add(timers.size());
    for (Timer timer : timers) {
      hasher.add(timer.id()).add(timer.dueTick()).add(population.idOfLink(timer.owner()));
      values.accept(timer.value());
    }
    population.intents.forEach(
        population.links,
        (destination, address) -> hasher.add(population.idAt(address)).add(destination));
    hasher.add(0);
  }

  public void addTable(EntityTable table) {
    PagedTable rows = table.rows;
    hasher.add(table.kind.name()).add(rows.size());
    for (int number = 0; number < rows.usedBlocks(); number++) {
      long[] ids = (long[]) rows.page(number, KindDef.ID);
      int[] links = (int[]) rows.page(number, KindDef.LINK);
      for (int index = 0, end = rows.rowsIn(number); index < end; index++) {
        hasher.add(ids[index]);
        addRiders(links[index]);
      }
    }
    for (FieldDef field : table.kind.fieldDefs()) {
      hasher.add(field.name());
      for (int number = 0; number < rows.usedBlocks(); number++) {
        Object page = rows.page(number, field.column());
        for (int index = 0, end = rows.rowsIn(number); index < end; index++) {
          addCell(field, page, index);
        }
      }
    }
  }

  /** Adds a row, with no more than the size of each list and map, and no large value. */
  public void addOutline(EntityTable table, int row) {
    for (FieldDef field : table.kind.fieldDefs()) {
      Object cell = table.cell(field, row);
      if (cell instanceof StoredCollection stored) {
        hasher.add(stored.size());
      } else if (Weight.of(cell, LIGHT_VALUE) <= LIGHT_VALUE) {
        addCell(field, table.rows.blockOf(row).readable(field.column()), PagedTable.indexOf(row));
      }
    }
  }

  private void addRiders(int link) {
    Links links = population.links;
    for (int rider = links.firstRider(link); rider != 0; rider = links.nextRider(rider)) {
      hasher.add(population.idOfLink(rider));
    }
    hasher.add(0);
  }

  private void addCell(FieldDef field, Object page, int index) {
    switch (field.column().arrayType()) {
      case BOOLEAN -> hasher.add(((boolean[]) page)[index]);
      case INT -> hasher.add(((int[]) page)[index]);
      case LONG -> {
        long cell = ((long[]) page)[index];
        hasher.add(field.holdsRefs() ? population.idBehind(cell) : cell);
      }
      case FLOAT -> hasher.addReal(((float[]) page)[index]);
      case DOUBLE -> hasher.addReal(((double[]) page)[index]);
      case OBJECT ->
          CellValues.flatten(population, field, ((Object[]) page)[index], numbers, values);
    }
  }
}
