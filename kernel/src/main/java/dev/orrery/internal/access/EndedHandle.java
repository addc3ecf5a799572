package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.internal.entity.EndQueue;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An end hook's read-only handle to the copy of an entity that has been removed. */
public final class EndedHandle extends Handle {
  private final EndQueue.End end;

  private EndedHandle(Lease lease, EntityTable table, Block block, int row, EndQueue.End end) {
    super(lease, table, block, block.doubles, PagedTable.indexOf(row));
    this.end = end;
  }

  /**
   * A handle that lasts as long as a hook's lease, and whose references are that hook's handles.
   */
  public static Entity of(Lease hook, EndQueue.End end) {
    EntityTable table = end.copies().tableAt(end.address());
    int row = RowAddress.row(end.address());
    return new EndedHandle(
        hook.toReadEnded(end.copies()), table, table.rows.blockOf(row), row, end);
  }

  @Override
  public boolean isAlive() {
    checkRead();
    return false;
  }

  @Override
  public @Nullable Entity mount() {
    checkRead();
    return lease.resolve(end.mount());
  }

  @Override
  public List<Entity> riders() {
    checkRead();
    return Arrays.stream(end.riders().toArray())
        .mapToObj(lease::resolve)
        .filter(Objects::nonNull)
        .toList();
  }
}
