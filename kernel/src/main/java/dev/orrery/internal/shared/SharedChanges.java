package dev.orrery.internal.shared;

import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.Block;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changes to shared state, on their way from a {@link SharedTracker} to a replica. A part of the
 * state goes by its number, which is the same on every node of one build.
 */
public record SharedChanges(List<Value> values, List<TableNames> names, List<Rows> rows) {
  /** What a shared value holds now, in its stored form. */
  public record Value(FieldDef field, @Nullable Object cell) {}

  /** All the tables that a part has now. */
  public record TableNames(int part, List<String> tables) {}

  /** The changed rows of one table of a part. */
  public record Rows(int part, String table, KeyedRows.Delta delta) {}

  /** A table of a part, which must exist. */
  public static KeyedRows tableOf(SharedStore shared, int part, String table) {
    return Objects.requireNonNull(shared.allParts().get(part).tables().get(table), table);
  }

  /** Makes the changes in a replica, which has had all earlier ones and no other write. */
  public void applyTo(SharedStore replica) {
    Block block = replica.contents.variables.rows.blockOf(0);
    values.forEach(value -> Array.set(block.writable(value.field.column()), 0, value.cell));
    names.forEach(named -> replica.allParts().get(named.part).setTableNames(named.tables));
    rows.forEach(changed -> tableOf(replica, changed.part, changed.table).apply(changed.delta));
  }
}
