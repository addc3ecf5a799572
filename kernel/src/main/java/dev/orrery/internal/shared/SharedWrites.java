package dev.orrery.internal.shared;

import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.score.ScoreChanges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one dimension wrote to shared state in one phase. From its report to the end of the
 * boundary, it is not the dimension's to change.
 */
public final class SharedWrites {
  final Map<String, ScoreChanges> scores = new HashMap<>();

  /** An empty value removes its key. */
  final Map<StorageDef<?>, Map<String, Optional<Object>>> stored = new HashMap<>();

  /** Writes as a value. The scores are those of the objectives, in turn. */
  public record Packed(
      List<String> objectives, List<ScoreChanges.Packed> scores, List<BuiltIn.Store> stored) {
    public SharedWrites unpack() {
      SharedWrites writes = new SharedWrites();
      for (int i = 0; i < objectives.size(); i++) {
        writes.scores.put(objectives.get(i), scores.get(i).unpack());
      }
      for (BuiltIn.Store entry : stored) {
        writes
            .stored
            .computeIfAbsent((StorageDef<?>) entry.storage(), unused -> new HashMap<>())
            .put(entry.key(), Optional.ofNullable(entry.stored()));
      }
      return writes;
    }
  }

  public Packed pack() {
    List<BuiltIn.Store> entries = new ArrayList<>();
    stored.forEach(
        (storage, own) ->
            own.forEach(
                (key, value) -> entries.add(new BuiltIn.Store(storage, key, value.orElse(null)))));
    return new Packed(
        List.copyOf(scores.keySet()),
        scores.values().stream().map(ScoreChanges::pack).toList(),
        entries);
  }

  /** Each key has one entry, so the order within these maps cannot matter. */
  public void applyTo(SharedStore shared, @Nullable UndoLog undo) {
    scores.forEach(
        (objective, changes) -> changes.applyTo(shared.scoreboard.scores(objective), undo));
    stored.forEach(
        (storage, entries) -> {
          KeyedRows rows = shared.storage(storage);
          entries.forEach((key, value) -> rows.put(key, value.orElse(null), undo));
        });
  }
}
