package dev.orrery.internal.entity;

import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.PagedTable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * All that a dimension's hooks can change: its entities, variables, storages and counts of ids. The
 * world has contents too, with no entities, for its shared values, storages and timers.
 */
public final class Contents {
  /** The number of a dimension's table of variables, which is not one of a population's. */
  public static final int VARIABLES = -1;

  /** The same for the world's. */
  public static final int SHARED = -2;

  public final int ordinal;
  public final Population population;

  /** One row. Its references are to the population. */
  public final Table variables;

  /** In the order of declaration. */
  public final Map<StorageDef<?>, KeyedRows> storages;

  long spawnCount;
  long timerCount;

  public Contents(
      int ordinal, ModelDef model, KindDef variables, Collection<StorageDef<?>> storages) {
    this(
        ordinal,
        new Population(model),
        variables,
        new PagedTable(variables.schema()),
        storages.size());
    this.variables.rows.append();
    storages.forEach(storage -> this.storages.put(storage, KeyedRows.ofValues()));
  }

  private Contents(
      int ordinal, Population population, KindDef variables, PagedTable row, int storageCount) {
    this.ordinal = ordinal;
    this.population = population;
    this.variables = new Table(ordinal == Ids.ORDINALS ? SHARED : VARIABLES, variables, row);
    storages = storageCount == 0 ? Map.of() : new LinkedHashMap<>();
  }

  /** An unchanging copy that shares every page. */
  public Contents freeze() {
    return share(population.freeze(), PagedTable::freeze);
  }

  /** A live copy of these frozen contents that shares every page. */
  public Contents thaw() {
    return share(population.thaw(), PagedTable::thaw);
  }

  /** Keeps what a command's log needs to put all back as it is now, unless it does already. */
  public void track(UndoLog undo) {
    if (population.undo() == null) {
      long spawned = spawnCount;
      long timersSet = timerCount;
      undo.onRollback(
          () -> {
            spawnCount = spawned;
            timerCount = timersSet;
          });
      variables.rows.track(undo);
      population.track(undo);
    }
  }

  private Contents share(Population entities, UnaryOperator<PagedTable> sharing) {
    Contents copy =
        new Contents(
            ordinal, entities, variables.kind, sharing.apply(variables.rows), storages.size());
    storages.forEach((storage, rows) -> copy.storages.put(storage, rows.share(sharing)));
    copy.spawnCount = spawnCount;
    copy.timerCount = timerCount;
    return copy;
  }
}
