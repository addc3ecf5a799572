package dev.orrery.internal.page;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * A checksum with a term for each row of a live table that is written only through its own methods.
 * Only the newest sum of a table is kept up to date.
 */
public final class RowSum {
  private final PagedTable rows;
  private final IntToLongFunction termOf;
  private final ChangedRows changed;

  /** By row. It stops short where all further terms are 0. */
  private long[] terms = {};

  private long total;

  /** Works out every term now, and runs the action at the first change after each reading. */
  public RowSum(PagedTable rows, IntToLongFunction termOf, Runnable onChange) {
    this.rows = rows;
    this.termOf = termOf;
    changed = rows.watch(ChangedRows.Reader.CHECKSUM, onChange);
    for (int row = 0; row < rows.size(); row++) {
      update(row);
    }
  }

  /** Whether this is the newest sum of that table. */
  public boolean isOf(PagedTable table) {
    return table.changesFor(ChangedRows.Reader.CHECKSUM) == changed;
  }

  /** The sum as the table is now, which is 0 if it is empty. */
  public long value() {
    changed.drain(this::update);
    return total;
  }

  private void update(int row) {
    long term = row < rows.size() ? termOf.applyAsLong(row) : 0;
    if (row >= terms.length) {
      if (term == 0) {
        return;
      }
      terms = Arrays.copyOf(terms, Math.max(rows.size(), terms.length + terms.length / 2));
    }
    total += term - terms[row];
    terms[row] = term;
  }
}
