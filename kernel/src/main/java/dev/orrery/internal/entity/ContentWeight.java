package dev.orrery.internal.entity;

import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.value.Weight;
import org.jspecify.annotations.Nullable;

/** Adds up how many cells hashing some contents would read, and stops looking once past a limit. */
public final class ContentWeight {
  private final long limit;
  private long weight;

  public ContentWeight(long limit) {
    this.limit = limit;
  }

  public long cells() {
    return weight;
  }

  public boolean isOver() {
    return weight > limit;
  }

  /** The cells of a population's entities, with each value as one. */
  public static long ofEntities(Population population) {
    long cells = 0;
    for (int kind = 0; kind < population.model.kindCount(); kind++) {
      EntityTable table = population.existingTable(kind);
      cells += table == null ? 0 : table.rows.size() * (2L + table.kind.fieldDefs().size());
    }
    return cells;
  }

  public void add(long cells) {
    weight += cells;
  }

  public void add(Contents contents) {
    contents.layers.values().forEach(layer -> add(layer.cellsInPages()));
    add(contents.variables.rows);
    add(contents.population.timers.rows());
    add(contents.jobs.rows);
    contents.storages.values().forEach(storage -> add(storage.rows()));
    for (int kind = 0; kind < contents.population.model.kindCount(); kind++) {
      EntityTable table = contents.population.existingTable(kind);
      if (table != null) {
        add(table.rows);
      }
    }
  }

  public void addValue(@Nullable Object value) {
    if (value instanceof StoredMap map) {
      addValue(map.entries.keySet());
      addValue(map.entries.values());
    } else if (!isOver()) {
      add(Weight.of(value instanceof StoredList list ? list.items : value, limit - weight));
    }
  }

  private void add(PagedTable rows) {
    for (Column column : rows.schema().columns()) {
      add(rows.size());
      for (int row = 0;
          column.bank() == ArrayType.OBJECT && row < rows.size() && !isOver();
          row++) {
        addValue(rows.getObject(column, row));
      }
    }
  }
}
