package dev.orrery.internal.page;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets go of the blocks of a paged table, so that their pages may leave memory, and finds them
 * again. The lock is for the threads of zones, parallel loops and a snapshot's readers, any of
 * which may need one.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>While anything holds a block, that is the only one for its rows, so no handle goes stale.
 *   <li>A released block's pages are all shared. Its first write gives it back to the table.
 *   <li>Reading does not, so a loop over all rows holds one block at a time.
 * </ul>
 */
public final class ReleasedBlocks {
  /** A table that is smaller than this share of the budget for paging stays in memory. */
  private static final int PAGED_SHARE = 16;

  private static final int SAMPLE_STRIDE = 61;

  private final PagedTable table;
  private final Schema schema;
  private Paging paging;
  private Paging.ColumnCodec codec;
  private boolean hasTakenBack;

  /** By the block's number. Null for one that has never been released. */
  private final List<@Nullable Slot> slots = new ArrayList<>();

  /** Most uses of a block come in a run. */
  private volatile @Nullable Block recent;

  private static final class Slot {
    /** In the order of the schema's columns. */
    final PageVersion[] pages;

    @Nullable Reference<Block> block;

    Slot(PageVersion[] pages) {
      this.pages = pages;
    }

    boolean isInMemory() {
      return Arrays.stream(pages).allMatch(each -> each.page().isInMemory());
    }
  }

  ReleasedBlocks(PagedTable table, Paging paging, Paging.ColumnCodec codec) {
    this.table = table;
    schema = table.schema();
    this.paging = paging;
    this.codec = codec;
  }

  /** The same pages, for a copy of the table. */
  ReleasedBlocks copyFor(PagedTable other) {
    ReleasedBlocks copy = new ReleasedBlocks(other, paging, codec);
    for (int number = 0; number < Math.min(slots.size(), table.usedBlocks()); number++) {
      copy.slots.add(table.isReleased(number) ? new Slot(slotOf(number).pages) : null);
    }
    return copy;
  }

  /** Says where the pages go that it releases from now on. */
  void pageTo(Paging other, Paging.ColumnCodec itsCodec) {
    paging = other;
    codec = itsCodec;
  }

  boolean goesTo(Paging other) {
    return paging == other;
  }

  /**
   * Lets go of some blocks, but never the last, if the table is large. Nobody may be holding one of
   * their pages to write to, and nothing may change their values in place any more.
   *
   * @param before runs first, if there is any to release
   */
  public void release(IntPredicate wanted, Runnable before) {
    boolean isFirst = true;
    for (int number = 0; number < table.usedBlocks() - 1; number++) {
      if (!table.isReleased(number) && wanted.test(number)) {
        if (isFirst && !hasAny() && !isWorthPaging(table.block(number), table.size())) {
          return;
        } else if (isFirst) {
          before.run();
        }
        isFirst = false;
        add(table.block(number));
        table.setBlock(number, null);
      }
    }
  }

  boolean isWorthPaging(Block sample, int rows) {
    long bytes = (long) PagedTable.PAGE_ROWS * schema.rowBytes;
    for (Column column : schema.objects) {
      bytes += codec.bytesOfValues((Object[]) sample.readable(column), SAMPLE_STRIDE);
    }
    return bytes * (rows / PagedTable.PAGE_ROWS) >= paging.budgetBytes() / PAGED_SHARE;
  }

  /** Takes a full block. Nobody may be holding one of its pages to write to. */
  void add(Block block) {
    Slot slot = new Slot(block.sealAll());
    for (int i = 0; i < slot.pages.length; i++) {
      slot.pages[i].release(block, schema.columns[i], paging, codec);
    }
    int number = block.firstRow / PagedTable.PAGE_ROWS;
    while (slots.size() <= number) {
      slots.add(null);
    }
    slots.set(number, slot);
    lend(slot, block);
  }

  /** Forgets the last block, which the table no longer has. */
  void drop(int number) {
    recent = null;
    if (number < slots.size()) {
      slots.subList(number, slots.size()).clear();
    }
  }

  /** Whether it has ever released a block. */
  public boolean hasAny() {
    return !slots.isEmpty();
  }

  /** Whether any released block has been written since this was last asked. */
  public boolean pollTakenBack() {
    boolean has = hasTakenBack;
    hasTakenBack = false;
    return has;
  }

  /**
   * Whether the table has taken a block back for which the budget has no room. While its old pages
   * are all in memory they count in its place, and releasing it after each write would only copy.
   */
  public boolean isOverBudget(int number) {
    Slot slot = number < slots.size() && !table.isReleased(number) ? slots.get(number) : null;
    return slot != null && !slot.isInMemory();
  }

  /** A released block. It waits for any of its pages that are only on disk. */
  Block get(int number) {
    Block known = recent;
    if (known == null || known.firstRow != number * PagedTable.PAGE_ROWS) {
      known = find(number);
      recent = known;
    }
    return known;
  }

  private Block find(int number) {
    Slot slot = slotOf(number);
    synchronized (slot) {
      Block block = slot.block == null ? null : slot.block.get();
      if (block == null) {
        block = schema.blockOver(number * PagedTable.PAGE_ROWS, slot.pages);
        lend(slot, block);
      }
      return block;
    }
  }

  private void lend(Slot slot, Block block) {
    block.onNextWrite = this::takeBack;
    slot.block = new WeakReference<>(block);
  }

  private void takeBack(Block block) {
    table.setBlock(block.firstRow / PagedTable.PAGE_ROWS, block);
    hasTakenBack = true;
  }

  PageVersion versionOf(int number, Column column) {
    return slotOf(number).pages[schema.positionOf(column)];
  }

  /** Starts to read a block back, off the caller's thread, if the table has it and released it. */
  public void readAhead(int number) {
    if (number < table.usedBlocks() && table.isReleased(number)) {
      paging.readAhead(Arrays.stream(slotOf(number).pages).map(PageVersion::page).toList());
    }
  }

  /** Whether getting a block would wait for the disk. No other thread may be using the table. */
  public boolean isOnDisk(int number) {
    Slot slot = table.isReleased(number) ? slotOf(number) : null;
    return slot != null && (slot.block == null || slot.block.refersTo(null)) && !slot.isInMemory();
  }

  /** The part of the table's {@link PagedTable#bytes} that is only on disk. */
  public long bytesOnDisk() {
    long bytes = 0;
    for (int number = 0; number < table.usedBlocks(); number++) {
      for (int i = 0; table.isReleased(number) && i < schema.columns.length; i++) {
        boolean isInMemory = slotOf(number).pages[i].page().isInMemory();
        bytes += isInMemory ? 0 : PageVersion.pageBytesOf(schema.columns[i]);
      }
    }
    return bytes;
  }

  private Slot slotOf(int number) {
    return Objects.requireNonNull(slots.get(number));
  }
}
