package dev.orrery.internal.shared;

import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.score.ScoreChanges;
import java.util.HashMap;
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

  /** Each key has one entry, so the order within these maps cannot matter. */
  public void applyTo(Shared shared, @Nullable UndoLog undo) {
    scores.forEach(
        (objective, changes) -> changes.applyTo(shared.scoreboard.scores(objective), undo));
    stored.forEach(
        (storage, entries) -> {
          KeyedRows rows = shared.storage(storage);
          entries.forEach((key, value) -> rows.put(key, value.orElse(null), undo));
        });
  }
}
