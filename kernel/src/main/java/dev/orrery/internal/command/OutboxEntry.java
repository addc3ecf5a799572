package dev.orrery.internal.command;

import dev.orrery.ValueList;
import org.jspecify.annotations.Nullable;

/**
 * An event that waits in an outbox.
 *
 * @param emittedMillis when it was first emitted, since the epoch. Only the metrics read it.
 */
public record OutboxEntry(String key, long emittedMillis, Record event) {
  /** An entry, and the outbox that it was added to. */
  public record OutboxAppend(String outbox, OutboxEntry entry) {}

  /** The oldest entries of an outbox, and whether more wait behind them. */
  public record OutboxBatch(ValueList<OutboxEntry> entries, boolean hasMore) {}

  /** What the world of a command offers to {@link BuiltIn.PollOutbox}. */
  public interface Source {
    /** Removes the entries up to a key, unless that is null or gone. It cannot be undone. */
    void acknowledge(String outbox, @Nullable String key);

    OutboxBatch oldestOf(String outbox);
  }
}
