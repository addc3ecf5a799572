package dev.orrery.internal.page;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that a paged table has let go of, so that their pages may leave memory. The lock is
 * for the threads of zones, parallel loops and a snapshot's readers, any of which may need one.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>While anything holds a block, that is the only one for its rows, so no handle goes stale.
 *   <li>A released block's pages are all shared. Its first write gives it back to the table.
 *   <li>Reading does not, so a loop over all rows holds one block at a time.
 * </ul>
 */
final class ReleasedBlocks {
  final Paging paging;
  final Paging.ColumnCodec codec;
  private final Schema schema;

  /** Gives the table a block that has been written. */
  private final Consumer<Block> takeBack;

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
  }

  ReleasedBlocks(Schema schema, Paging paging, Paging.ColumnCodec codec, Consumer<Block> takeBack) {
    this.schema = schema;
    this.paging = paging;
    this.codec = codec;
    this.takeBack = takeBack;
  }

  /** Starts with those blocks of another that are still released. Nobody may be holding them. */
  void adopt(ReleasedBlocks other, IntPredicate isReleased) {
    for (int number = 0; number < other.slots.size(); number++) {
      slots.add(isReleased.test(number) ? new Slot(other.slotOf(number).pages) : null);
    }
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

  boolean hasAny() {
    return !slots.isEmpty();
  }

  boolean hasEverHad(int number) {
    return number < slots.size() && slots.get(number) != null;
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
    block.onNextWrite = takeBack;
    slot.block = new WeakReference<>(block);
  }

  PageVersion versionOf(int number, Column column) {
    return slotOf(number).pages[schema.positionOf(column)];
  }

  /** Starts to read a block's pages back, off the caller's thread. */
  void readAhead(int number) {
    paging.readAhead(Arrays.stream(slotOf(number).pages).map(PageVersion::page).toList());
  }

  /** The size of a block's pages that are only on disk. */
  long bytesOnDisk(int number) {
    PageVersion[] pages = slotOf(number).pages;
    long bytes = 0;
    for (int i = 0; i < pages.length; i++) {
      bytes += pages[i].page().isInMemory() ? 0 : PageVersion.pageBytesOf(schema.columns[i]);
    }
    return bytes;
  }

  private Slot slotOf(int number) {
    return Objects.requireNonNull(slots.get(number));
  }
}
