package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.SharedChanges;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.persistence.internal.encode.SharedCell;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out how shared state has changed, at a cost that follows the changes and not the state. */
final class SharedTracker {
  private final SharedStore shared;
  private final Map<FieldDef, Object> values = new HashMap<>();
  private final Map<StorageDef<?>, Set<String>> stored = new LinkedHashMap<>();
  private final Set<String> teams = new LinkedHashSet<>();
  private final Set<String> members = new LinkedHashSet<>();
  private Map<String, Tracked> objectives = Map.of();

  private record Tracked(KeyedRows rows, Set<String> touched) {}

  /** From here on it notes each key that is written. */
  SharedTracker(SharedStore shared) {
    this.shared = shared;
    shared.contents.storages.forEach(
        (storage, rows) ->
            rows.noteChangesIn(stored.computeIfAbsent(storage, unused -> new LinkedHashSet<>())));
    shared.scoreboard.teams.noteChangesIn(teams);
    shared.scoreboard.teamByHolder.noteChangesIn(members);
    take();
  }

  /** The changes that make all of it, of a new mirror or of one that is up to date. */
  SharedChanges whole() {
    Scoreboard board = shared.scoreboard;
    List<BuiltIn.Store> entries = new ArrayList<>();
    shared.contents.storages.forEach(
        (storage, rows) ->
            rows.keys()
                .forEach(key -> entries.add(new BuiltIn.Store(storage, key, rows.get(key)))));
    return new SharedChanges(
        shared.contents.variables.kind.fieldDefs().stream().map(this::cellOf).toList(),
        entries,
        board.objectives(),
        board.objectives().stream().map(name -> allOf(name, board.scores(name))).toList(),
        allOf("", board.teams),
        board.teamByHolder.keys().map(this::membershipOf).toList());
  }

  /** The changes since this was last asked, if there are any. */
  @Nullable SharedChanges take() {
    List<SharedCell> cells = new ArrayList<>(0);
    for (FieldDef field : shared.contents.variables.kind.fieldDefs()) {
      Object now = comparable(rawCellOf(field));
      if (!now.equals(values.get(field))) {
        values.put(field, now instanceof List<?> list ? List.copyOf(list) : now);
        cells.add(cellOf(field));
      }
    }
    List<BuiltIn.Store> entries = new ArrayList<>(0);
    stored.forEach(
        (storage, keys) ->
            drain(keys)
                .forEach(
                    key ->
                        entries.add(
                            new BuiltIn.Store(storage, key, shared.storage(storage).get(key)))));
    Set<String> before = objectives.keySet();
    List<SharedChanges.Numbers> scores = takeScores();
    List<String> names =
        before.equals(objectives.keySet()) ? null : List.copyOf(objectives.keySet());
    SharedChanges.Numbers newTeams =
        teams.isEmpty() ? null : someOf("", shared.scoreboard.teams, drain(teams));
    List<SharedChanges.Membership> moved = drain(members).stream().map(this::membershipOf).toList();
    boolean isSame =
        cells.isEmpty()
            && entries.isEmpty()
            && names == null
            && scores.isEmpty()
            && newTeams == null
            && moved.isEmpty();
    return isSame ? null : new SharedChanges(cells, entries, names, scores, newTeams, moved);
  }

  private List<SharedChanges.Numbers> takeScores() {
    List<SharedChanges.Numbers> scores = new ArrayList<>(0);
    Map<String, Tracked> now = new HashMap<>();
    for (String name : shared.scoreboard.objectives()) {
      KeyedRows rows = shared.scoreboard.scores(name);
      Tracked known = objectives.get(name);
      if (known == null || known.rows != rows) {
        known = new Tracked(rows, new LinkedHashSet<>());
        rows.noteChangesIn(known.touched);
        scores.add(allOf(name, rows));
      } else if (!known.touched.isEmpty()) {
        scores.add(someOf(name, rows, drain(known.touched)));
      }
      now.put(name, known);
    }
    objectives = now;
    return scores;
  }

  private static SharedChanges.Numbers allOf(String table, KeyedRows rows) {
    return new SharedChanges.Numbers(
        table,
        true,
        rows.keys().toList(),
        IntStream.range(0, rows.size()).mapToLong(rows::numberAt).toArray(),
        List.of());
  }

  private static SharedChanges.Numbers someOf(String table, KeyedRows rows, List<String> keys) {
    List<String> present = new ArrayList<>(keys.size());
    List<String> removed = new ArrayList<>(0);
    LongList numbers = new LongList();
    for (String key : keys) {
      int row = rows.find(key);
      if (row == KeyedRows.ABSENT) {
        removed.add(key);
      } else {
        present.add(key);
        numbers.add(rows.numberAt(row));
      }
    }
    return new SharedChanges.Numbers(table, false, present, numbers.toArray(), removed);
  }

  private SharedChanges.Membership membershipOf(String holder) {
    return new SharedChanges.Membership(holder, shared.scoreboard.teamOf(holder));
  }

  private @Nullable Object rawCellOf(FieldDef field) {
    return Array.get(shared.contents.variables.rows.blockOf(0).readable(field.column()), 0);
  }

  /** Lists and maps are changed in place, so a mirror gets a copy. */
  private SharedCell cellOf(FieldDef field) {
    Object cell = rawCellOf(field);
    if (cell instanceof StoredList list) {
      cell = list.copyFor(this);
    } else if (cell instanceof StoredMap map) {
      cell = map.copyFor(this);
    }
    return new SharedCell(field, cell);
  }

  /** Two are equal only if a hook could not tell their cells apart. */
  private static Object comparable(@Nullable Object cell) {
    if (cell instanceof StoredMap map) {
      return map.entries.entrySet().stream()
          .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
          .toList();
    }
    return cell instanceof StoredList list ? list.items : Optional.ofNullable(cell);
  }

  private static List<String> drain(Set<String> keys) {
    List<String> taken = keys.isEmpty() ? List.of() : List.copyOf(keys);
    taken.forEach(keys::remove);
    return taken;
  }
}
