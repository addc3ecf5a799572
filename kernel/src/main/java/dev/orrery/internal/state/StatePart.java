package dev.orrery.internal.state;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * One sort of state of a dimension, or of the world. A new one holds no reference to an entity but
 * its id.
 *
 * <p>What {@link #addTo}, {@link #checksum} and {@link #writeTo} give is stored, so it must never
 * change, and must not depend on layout, such as the order of a hash table.
 */
public interface StatePart {
  /** The member of a saved record that holds it. */
  String name();

  /**
   * Whether it is as in a new world. Only a part that is {@linkplain StateParts#plus added} must
   * say.
   */
  default boolean isEmpty() {
    return false;
  }

  /**
   * Whether the state hash and the journal's checksum cover it. Only a part that is {@linkplain
   * StateParts#plus added} may say no.
   */
  default boolean isHashed() {
    return true;
  }

  /**
   * A frozen copy of a live part, or a live copy of a frozen one. Neither sees what is written to
   * the other. Every snapshot calls this, so it should share pages and not copy them.
   */
  StatePart share(CopyMode mode);

  /**
   * Keeps what a log needs to put the part back as it is now. Every command calls this, so a large
   * part is better off logging each write, as {@link KeyedRows#put} does.
   */
  default void track(UndoLog undo) {}

  /** Adds all that a model can observe of it to the state hash. */
  void addTo(Hasher hasher);

  /**
   * Starts the journal's checksum of a live part. The result is asked at boundaries, and should
   * read only what has changed since it was last asked.
   */
  LongSupplier checksum(ChecksumContext context);

  /** The memory in its pages. A value counts as its reference alone. */
  default long bytes() {
    long bytes = 0;
    for (PagedTable table : pagedTables()) {
      bytes += table.bytes();
    }
    return bytes;
  }

  /** All its tables, of any sort. */
  default List<PagedTable> pagedTables() {
    return tables().values().stream().map(KeyedRows::rows).toList();
  }

  /** Writes it under its name, for a save or for another node. */
  void writeTo(StateWriter out);

  /** A live part with the declarations of this one, and what {@link #writeTo} has written. */
  StatePart readFrom(StateReader in);

  /**
   * The tables whose changed rows go to each node of a cluster, by name. Only the world's parts are
   * asked, and dimensions on other nodes see nothing else of them.
   */
  default Map<String, KeyedRows> tables() {
    return Map.of();
  }

  /** Gives a replica just these {@link #tables}, if commands can add and remove them. */
  default void setTableNames(List<String> names) {}
}
