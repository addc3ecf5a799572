package dev.orrery.internal.shared;

import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.StoredCollection;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.ChangedRows;
import dev.orrery.internal.state.StatePart;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out how shared state has changed, for its replicas on the nodes of a cluster. The cost
 * follows the changed rows of the parts' tables. Shared values are written past their table, so
 * each is compared with what was last sent.
 */
public final class SharedTracker {
  private final EntityTable values;
  private final List<StatePart> parts;

  /** What each shared value was when it was last sent, in a form to compare. */
  private final Map<FieldDef, Object> sent = new HashMap<>();

  /** For each part, its tables by name. */
  private final List<Map<String, Watched>> watched = new ArrayList<>();

  private record Watched(KeyedRows table, ChangedRows changed) {}

  /** Notes changes from now on. An earlier tracker of the same state notes no more. */
  public SharedTracker(SharedStore shared) {
    values = shared.contents.variables;
    parts = shared.allParts();
    parts.forEach(part -> watched.add(new HashMap<>()));
    take();
  }

  /** The changes that bring any replica up to date. Nothing may be left to {@link #take}. */
  public SharedChanges whole() {
    List<SharedChanges.TableNames> names = new ArrayList<>();
    List<SharedChanges.Rows> rows = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      Map<String, KeyedRows> tables = parts.get(part).tables();
      names.add(new SharedChanges.TableNames(part, List.copyOf(tables.keySet())));
      for (Map.Entry<String, KeyedRows> table : tables.entrySet()) {
        rows.add(allRows(part, table.getKey(), table.getValue()));
      }
    }
    return new SharedChanges(
        values.kind.fieldDefs().stream().map(this::valueOf).toList(), names, rows);
  }

  /** The changes since this was last asked, or null if there are none. */
  public @Nullable SharedChanges take() {
    SharedChanges changes =
        new SharedChanges(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (FieldDef field : values.kind.fieldDefs()) {
      Object now = comparable(values.cell(field, 0));
      if (!now.equals(sent.get(field))) {
        sent.put(field, now instanceof List<?> list ? List.copyOf(list) : now);
        changes.values().add(valueOf(field));
      }
    }
    for (int part = 0; part < parts.size(); part++) {
      addChangesOf(part, changes);
    }
    boolean isSame =
        changes.values().isEmpty() && changes.names().isEmpty() && changes.rows().isEmpty();
    return isSame ? null : changes;
  }

  private void addChangesOf(int part, SharedChanges changes) {
    Map<String, KeyedRows> tables = parts.get(part).tables();
    Map<String, Watched> known = watched.get(part);
    if (!known.keySet().equals(tables.keySet())) {
      known.keySet().retainAll(tables.keySet());
      changes.names().add(new SharedChanges.TableNames(part, List.copyOf(tables.keySet())));
    }
    tables.forEach(
        (name, table) -> {
          Watched before = known.get(name);
          if (before == null || before.table != table) {
            known.put(
                name,
                new Watched(table, table.rows().watch(ChangedRows.Reader.REPLICATION, () -> {})));
            changes.rows().add(allRows(part, name, table));
          } else if (!before.changed.isEmpty()) {
            IntStream.Builder rows = IntStream.builder();
            before.changed.drain(rows);
            changes.rows().add(new SharedChanges.Rows(part, name, table.deltaOf(rows.build())));
          }
        });
  }

  private static SharedChanges.Rows allRows(int part, String name, KeyedRows table) {
    return new SharedChanges.Rows(part, name, table.deltaOf(IntStream.range(0, table.size())));
  }

  /** Lists and maps are changed in place, so a replica gets a copy. */
  private SharedChanges.Value valueOf(FieldDef field) {
    Object cell = values.cell(field, 0);
    return new SharedChanges.Value(
        field, cell instanceof StoredCollection stored ? stored.copyFor(this) : cell);
  }

  /** Two results are equal only if a hook could not tell their cells apart. */
  private static Object comparable(@Nullable Object cell) {
    if (cell instanceof StoredMap map) {
      return map.entries.entrySet().stream()
          .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
          .toList();
    }
    return cell instanceof StoredList list ? list.items : Optional.ofNullable(cell);
  }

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
}
