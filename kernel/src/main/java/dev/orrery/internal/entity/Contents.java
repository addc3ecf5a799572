package dev.orrery.internal.entity;

import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.PagedTable;

/** All that a dimension's hooks can change: its entities, its variables and its counts of ids. */
public final class Contents {
  /** The number of the table of variables, which is not one of a population's. */
  public static final int VARIABLES = -1;

  public final int ordinal;
  public final Population population;

  /** One row. Its references are to the population. */
  public final Table variables;

  long spawnCount;
  long timerCount;

  public Contents(int ordinal, ModelDef model, KindDef variables) {
    this(ordinal, new Population(model), variables, new PagedTable(variables.schema()));
    this.variables.rows.append();
  }

  private Contents(int ordinal, Population population, KindDef variables, PagedTable row) {
    this.ordinal = ordinal;
    this.population = population;
    this.variables = new Table(VARIABLES, variables, row);
  }

  /** An unchanging copy that shares every page. */
  public Contents freeze() {
    return with(population.freeze(), variables.rows.freeze());
  }

  /** A live copy of these frozen contents that shares every page. */
  public Contents thaw() {
    return with(population.thaw(), variables.rows.thaw());
  }

  private Contents with(Population entities, PagedTable row) {
    Contents copy = new Contents(ordinal, entities, variables.kind, row);
    copy.spawnCount = spawnCount;
    copy.timerCount = timerCount;
    return copy;
  }
}
