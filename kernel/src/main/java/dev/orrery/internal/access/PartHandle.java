package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Kind;
import dev.orrery.TimerId;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A writable handle in a part of a parallel loop. Its block is a copy of the live one. */
class PartHandle extends Handle {
  private static final String ATTACHMENT = "an attachment";

  PartHandle(Lease lease, EntityTable table, Block block, int index) {
    super(lease, table, block, block.doubles, index);
  }

  @Override
  final void checkWrite() {
    checkRead();
  }

  @Override
  public boolean isLeaving() {
    return partOf(lease).isLeaving(address());
  }

  @Override
  public final void remove() {
    partOf(lease).remove(address());
  }

  @Override
  public final void changeKind(Kind kind) {
    partOf(lease).changeKind(address(), kind);
  }

  @Override
  public final void teleportTo(String dimension) {
    partOf(lease).teleport(address(), dimension);
  }

  @Override
  public final void attachTo(Entity mount) {
    throw lease.misuse(ATTACHMENT);
  }

  @Override
  public final void detach() {
    throw lease.misuse(ATTACHMENT);
  }

  @Override
  public final TimerId setTimer(long delayTicks, Record value) {
    throw lease.misuse("a timer");
  }

  private static LoopPart partOf(Lease lease) {
    lease.checkRead("a handle");
    return Objects.requireNonNull(lease.part);
  }

  /** A handle to an entity that a part has spawned, which has no id until the loop ends. */
  static final class Spawned extends PartHandle {
    Spawned(Lease lease, EntityTable staging, int row) {
      super(lease, staging, staging.rows.blockOf(row), PagedTable.indexOf(row));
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
      return other instanceof Spawned handle && handle.table == table && handle.row() == row();
    }

    @Override
    public int hashCode() {
      return Long.hashCode(address());
    }

    @Override
    public String toString() {
      return "a new " + table.kind.name();
    }
  }
}
