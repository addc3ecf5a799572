package dev.orrery.internal.zone;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the rows of a table that a stage has to look at, in their order. The rows that are added
 * during the stage follow them.
 *
 * @param rows in ascending order, or null for all
 * @param firstRows how many rows the table had as the stage began
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Slots(int @Nullable [] rows, int firstRows) {
  /** How many there were as the stage began. */
  int firstCount() {
    return rows == null ? firstRows : rows.length;
  }

  int rowAt(int slot) {
    if (rows == null) {
      return slot;
    }
    return slot < rows.length ? rows[slot] : slot - rows.length + firstRows;
  }

  /** A row's slot. If it has none, the complement of the next slot. */
  int slotOf(int row) {
    if (rows == null) {
      return row;
    }
    return row >= firstRows ? row - firstRows + rows.length : Arrays.binarySearch(rows, row);
  }

  /** The slot of the first row from this one on that has any. */
  int from(int row) {
    int slot = slotOf(row);
    return slot < 0 ? ~slot : slot;
  }
}
