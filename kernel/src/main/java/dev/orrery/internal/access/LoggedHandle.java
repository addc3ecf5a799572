package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.page.Block;
import java.util.Iterator;

/**
 * A handle under an undo log, which saves its row before it writes. It is a class of its own so
 * that the handles of ticks carry no such branch.
 */
final class LoggedHandle extends Handle {
  LoggedHandle(Lease lease, EntityTable table, Block block, int index) {
    super(lease, table, block, block.doubles, index);
  }

  static Entity of(Entity plain) {
    Handle handle = (Handle) plain;
    return new LoggedHandle(handle.lease, handle.table, handle.block, handle.index);
  }

  static Iterator<Entity> each(Iterator<Entity> plain) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return plain.hasNext();
      }

      @Override
      public Entity next() {
        return of(plain.next());
      }
    };
  }

  @Override
  void checkWrite() {
    super.checkWrite();
    table.rows.remember(row());
  }
}
