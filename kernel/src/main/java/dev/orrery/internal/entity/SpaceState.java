package dev.orrery.internal.entity;

import dev.orrery.Kind;
import dev.orrery.internal.field.SpaceDef;

/** What one space knows of one population. It hears only of the rows of kinds that are in it. */
public abstract class SpaceState {
  public final SpaceDef def;
  public final Population population;

  /** Whether it holds the kind of each table and nursery. */
  private final boolean[] covered;

  /** What every {@link SpaceDef} also is. */
  public interface Source {
    SpaceState open(Population population, EntityTable variables);
  }

  protected SpaceState(SpaceDef def, Population population) {
    this.def = def;
    this.population = population;
    int kinds = population.model.kindCount();
    covered = new boolean[2 * kinds];
    for (int table = 0; table < covered.length; table++) {
      covered[table] = population.model.kind(table % kinds).has(def);
    }
  }

  /** Whether a table is the population's, and not that of a part of a parallel loop. */
  public final boolean isLive(EntityTable table) {
    return population.tableNumbered(table.number) == table;
  }

  public final boolean covers(int table) {
    return covered[table];
  }

  /**
   * What it will know of a table that it covers. The table may be one that a part of a parallel
   * loop keeps its newborns in.
   */
  protected abstract SpaceTable follow(EntityTable table);

  /** Reads a batch's positions into the cache, and what recent searches would read around them. */
  protected void prefetch(RowBatch batch) {}

  /** The error for an entity of a kind that it does not cover. */
  protected abstract IllegalArgumentException notIn(Kind kind);

  /** Any entity of a table may be about to move, and which ones will not be reported. */
  protected void replacing(EntityTable table) {}

  /** The entity that has just entered is a traveller. */
  protected void landed(EntityTable table, int row) {}

  /** The entity that is about to leave will be in the space no more, in any dimension. */
  protected void quitting(EntityTable table, int row) {}

  /**
   * Throws {@link IllegalStateException} for saved state that the space, as it is declared now,
   * does not allow.
   */
  public void checkLoaded() {}
}
