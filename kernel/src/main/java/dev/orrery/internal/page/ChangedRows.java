package dev.orrery.internal.page;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one live table that have changed since a reader last looked. Emptying the set costs
 * what it holds, whatever the table's size.
 */
public final class ChangedRows {
  /** A longer list is let go once it has been read. */
  private static final int KEPT_ROWS = 1024;

  private static final int[] NO_ROWS = {};
  private static final long[] NO_BITS = {};

  /** Who reads a set. A table keeps one set for each, since they read at different times. */
  public enum Reader {
    CHECKSUM,
    REPLICATION
  }

  final Reader reader;

  /** The other reader's set for the same table. */
  @Nullable ChangedRows next;

  private final Runnable onFirst;
  private long[] bits = NO_BITS;
  private int[] rows = NO_ROWS;
  private int count;

  ChangedRows(Reader reader, Runnable onFirst) {
    this.reader = reader;
    this.onFirst = onFirst;
  }

  void add(int row) {
    int word = row / Long.SIZE;
    if (word >= bits.length) {
      bits = Arrays.copyOf(bits, Math.max(word + 1, 2 * bits.length));
    }
    if ((bits[word] & (1L << row)) == 0) {
      if (count == 0) {
        onFirst.run();
      }
      if (count == rows.length) {
        rows = Arrays.copyOf(rows, count + count / 2 + 4);
      }
      rows[count++] = row;
      bits[word] |= 1L << row;
    }
    if (next != null) {
      next.add(row);
    }
  }

  public boolean isEmpty() {
    return count == 0;
  }

  /** Gives each row once, and empties the set. The table may no longer have some of them. */
  public void drain(IntConsumer action) {
    for (int i = 0; i < count; i++) {
      bits[rows[i] / Long.SIZE] = 0;
      action.accept(rows[i]);
    }
    count = 0;
    rows = rows.length > KEPT_ROWS ? NO_ROWS : rows;
  }
}
