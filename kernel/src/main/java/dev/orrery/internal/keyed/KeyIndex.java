package dev.orrery.internal.keyed;

import dev.orrery.internal.base.NameHash;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Schema;
import java.util.List;

/**
 * A hash table of row numbers, with linear probing. It is in pages like the rows, so a snapshot
 * shares it, and finds a key without first indexing them all.
 *
 * <p>A slot holds a key's hash above one more than its row, or 0. At most half are in use.
 */
final class KeyIndex {
  private static final Column SLOT = Column.numbered("slot", ArrayType.LONG, 0, 0L);
  private static final Schema SCHEMA = new Schema(List.of(SLOT));
  private static final int FIRST_SLOTS = 4;

  /** Half of the largest power of two that a table has rows for. */
  static final int MAX_KEYS = 1 << 29;

  private PagedTable slots;
  private boolean scrambled;

  KeyIndex() {
    this(new PagedTable(SCHEMA));
  }

  private KeyIndex(PagedTable slots) {
    this.slots = slots;
  }

  KeyIndex share(CopyMode mode) {
    KeyIndex copy = new KeyIndex(slots.share(mode));
    copy.scrambled = scrambled;
    return copy;
  }

  /** The row of a key, or {@link KeyedRows#ABSENT}. */
  int find(String key, KeyedRows rows) {
    if (slots.size() == 0) {
      return KeyedRows.ABSENT;
    }
    int hash = NameHash.of(key, scrambled);
    for (int slot = home(hash); ; slot = next(slot)) {
      long entry = slots.getLong(SLOT, slot);
      int row = (int) entry - 1;
      if (entry == 0 || (hashIn(entry) == hash && rows.keyAt(row).equals(key))) {
        return row;
      }
    }
  }

  /** Indexes a row's key, after which each of the first {@code count} rows is indexed. */
  void add(KeyedRows rows, int row, int count) {
    if (2 * count > slots.size()) {
      grow();
    }
    if (insert(entryOf(rows.keyAt(row), row)) > NameHash.LONGEST_PROBE && !scrambled) {
      scrambled = true;
      slots = emptySlots(slots.size());
      for (int each = 0; each < count; each++) {
        insert(entryOf(rows.keyAt(each), each));
      }
    }
  }

  void move(String key, int from, int to) {
    slots.setLong(SLOT, slotOf(entryOf(key, from)), entryOf(key, to));
  }

  void remove(String key, int row) {
    // Pull back each later entry whose probe path crosses the hole, so that none is cut off.
    int hole = slotOf(entryOf(key, row));
    int mask = slots.size() - 1;
    for (int slot = next(hole); slots.getLong(SLOT, slot) != 0; slot = next(slot)) {
      long entry = slots.getLong(SLOT, slot);
      if (((slot - home(hashIn(entry))) & mask) >= ((slot - hole) & mask)) {
        slots.setLong(SLOT, hole, entry);
        hole = slot;
      }
    }
    slots.setLong(SLOT, hole, 0);
  }

  private int slotOf(long entry) {
    int slot = home(hashIn(entry));
    while (slots.getLong(SLOT, slot) != entry) {
      slot = next(slot);
    }
    return slot;
  }

  /** Returns how far it had to probe. */
  private int insert(long entry) {
    int slot = home(hashIn(entry));
    while (slots.getLong(SLOT, slot) != 0) {
      slot = next(slot);
    }
    slots.setLong(SLOT, slot, entry);
    return (slot - home(hashIn(entry))) & (slots.size() - 1);
  }

  private static PagedTable emptySlots(int count) {
    PagedTable empty = new PagedTable(SCHEMA);
    while (empty.size() < count) {
      empty.append();
    }
    return empty;
  }

  private void grow() {
    PagedTable old = slots;
    slots = emptySlots(Math.max(FIRST_SLOTS, 2 * old.size()));
    for (int slot = 0; slot < old.size(); slot++) {
      if (old.getLong(SLOT, slot) != 0) {
        insert(old.getLong(SLOT, slot));
      }
    }
  }

  private int home(int hash) {
    return hash >>> Integer.numberOfLeadingZeros(slots.size() - 1);
  }

  private int next(int slot) {
    return (slot + 1) & (slots.size() - 1);
  }

  private long entryOf(String key, int row) {
    return (long) NameHash.of(key, scrambled) << Integer.SIZE | (row + 1);
  }

  private static int hashIn(long entry) {
    return (int) (entry >>> Integer.SIZE);
  }
}
