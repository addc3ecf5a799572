package dev.orrery.internal.page;

import org.jspecify.annotations.Nullable;

/**
 * The pages that will replace those of one block when a parallel loop ends. Until then the block
 * stays as it is, so every thread can read it. Threads share these pages, and no row. The lock
 * makes one copy of a page for all of them.
 */
public final class PendingPages {
  private final Block live;

  /** It has a copy of each page that has been written, and the live block's for the others. */
  private @Nullable Block next;

  public PendingPages(Block live) {
    this.live = live;
  }

  /** A block for one thread, which reads the live pages until it writes, and then these. */
  public Block draft() {
    return live.draft(this);
  }

  synchronized Object toWrite(Column column) {
    if (next == null) {
      next = live.draft(null);
    }
    return next.writable(column);
  }

  public synchronized boolean isWritten(Column column) {
    return next != null && next.owns(column);
  }

  /** Puts them into the live block, which must be one of that table's. */
  public synchronized void install(PagedTable table) {
    if (next != null) {
      table.rememberAll(live);
      live.takeOwnPagesOf(next);
    }
  }
}
