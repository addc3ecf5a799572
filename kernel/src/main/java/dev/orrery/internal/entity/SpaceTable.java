package dev.orrery.internal.entity;

import dev.orrery.internal.field.SpaceDef;
import org.jspecify.annotations.Nullable;

/**
 * What a space knows of one table. It hangs on the table, where a handle finds it fastest.
 *
 * <p>The readers of a snapshot share it with no lock. So whatever they build must be complete when
 * its constructor ends, and be reached through final fields.
 */
public abstract class SpaceTable {
  public final EntityTable table;
  final SpaceDef def;
  final @Nullable SpaceTable next;

  protected SpaceTable(SpaceDef def, EntityTable table) {
    this.def = def;
    this.table = table;
    next = table.spaces;
  }

  /** A row has come to hold an entity. */
  protected abstract void entered(int row);

  /** A row is about to hold its entity no more. */
  protected abstract void leaving(int row);

  /** An entity has gone from one row to another. */
  protected abstract void shifted(int from, int to);
}
