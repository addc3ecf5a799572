package dev.orrery.internal.outbox;

import dev.orrery.ValueList;
import dev.orrery.internal.command.OutboxEntry;
import dev.orrery.internal.command.OutboxEntry.OutboxBatch;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.value.Weight;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The entries of one outbox that nobody has acknowledged. Its table has them under consecutive
 * numbers, oldest first, which mean nothing outside it.
 */
public final class Backlog {
  private static final int BATCH_ENTRIES = 1000;

  /** A batch ends once it has this many cells of 8 bytes. */
  private static final long BATCH_CELLS = 1 << 17;

  final KeyedRows rows;
  private long first;

  // For the metrics, which do not wait for a boundary.
  private volatile int size;
  private volatile long oldestMillis;

  Backlog() {
    this(new KeyedRows(OutboxEntry.class), 0);
  }

  private Backlog(KeyedRows rows, long first) {
    this.rows = rows;
    this.first = first;
    publish();
  }

  /** The backlog of a saved table, in which an upgrade that drops a record may have left gaps. */
  static Backlog of(KeyedRows saved) {
    long[] numbers = saved.keys().mapToLong(Long::parseLong).sorted().toArray();
    if (numbers.length > 0 && numbers[numbers.length - 1] - numbers[0] == numbers.length - 1) {
      return new Backlog(saved, numbers[0]);
    }
    Backlog renumbered = new Backlog();
    for (long number : numbers) {
      renumbered.add(entryIn(saved, number));
    }
    return renumbered;
  }

  Backlog share(CopyMode mode) {
    return new Backlog(rows.share(mode), first);
  }

  /** How many entries wait. Any thread may ask. */
  public int size() {
    return size;
  }

  /** How long the oldest entry has waited, or 0 if there is none. Any thread may ask. */
  public long ageMillis() {
    return size == 0 ? 0 : Math.max(0, System.currentTimeMillis() - oldestMillis);
  }

  void add(OutboxEntry entry) {
    rows.put(Long.toString(first + size), entry, null);
    publish();
  }

  /** The entries that a consumer gets next. */
  public OutboxBatch oldest() {
    List<OutboxEntry> batch = new ArrayList<>();
    long cells = 0;
    while (batch.size() < Math.min(size, BATCH_ENTRIES) && cells < BATCH_CELLS) {
      OutboxEntry entry = entryIn(rows, first + batch.size());
      batch.add(entry);
      cells += Weight.of(entry.event(), BATCH_CELLS);
    }
    return new OutboxBatch(ValueList.copyOf(batch), batch.size() < size);
  }

  /**
   * Removes the entry with a key from {@link #oldest}, and all before it. If that entry is gone,
   * the acknowledgement is a repeat, and does nothing.
   */
  public void acknowledge(String key) {
    for (int place = 0; place < Math.min(size, BATCH_ENTRIES); place++) {
      if (entryIn(rows, first + place).key().equals(key)) {
        for (long last = first + place; first <= last; first++) {
          rows.put(Long.toString(first), null, null);
        }
        publish();
        return;
      }
    }
  }

  private void publish() {
    if (rows.size() > 0) {
      oldestMillis = entryIn(rows, first).emittedMillis();
    }
    size = rows.size();
  }

  private static OutboxEntry entryIn(KeyedRows rows, long number) {
    return (OutboxEntry) Objects.requireNonNull(rows.get(Long.toString(number)));
  }
}
