package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.page.PagedTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entity that a part of a parallel loop has spawned. Only that part knows of it so far. */
final class SpawnedHandle extends PartHandle {
  SpawnedHandle(Lease lease, EntityTable nursery, int row) {
    super(lease, nursery, nursery.rows.blockOf(row), PagedTable.indexOf(row));
  }

  @Override
  public EntityId id() {
    checkRead();
    throw new IllegalStateException(
        this + " gets its id when the parallel loop ends; until then store it in a RefField");
  }

  @Override
  public boolean isAlive() {
    checkRead();
    return true;
  }

  @Override
  public @Nullable Entity mount() {
    checkRead();
    return null;
  }

  @Override
  public List<Entity> riders() {
    checkRead();
    return List.of();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SpawnedHandle handle && handle.table == table && handle.row() == row();
  }

  @Override
  public int hashCode() {
    return Long.hashCode(place());
  }

  @Override
  public String toString() {
    return "a new " + table.kind.name();
  }
}
