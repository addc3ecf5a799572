package dev.orrery.internal.shared;

import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.score.ScoreChanges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One dimension's writes to shared state since the last boundary, which it alone can see. */
public final class Draft {
  private final List<SharedWrites> phases = new ArrayList<>(0);
  private @Nullable SharedWrites open;

  /** The first writes of the tick before, as a guess at the room that this tick's need. */
  private @Nullable SharedWrites lastTick;

  /** Forgets the writes, once a boundary has applied them. */
  public void clear() {
    lastTick = phases.isEmpty() ? null : phases.get(0);
    phases.clear();
  }

  /** Ends a phase, and gives its writes if there were any. */
  public @Nullable SharedWrites take() {
    SharedWrites taken = open;
    open = null;
    return taken;
  }

  ScoreChanges scoresToWrite(String objective) {
    ScoreChanges before =
        lastTick == null || phases.size() > 1 ? null : lastTick.scores.get(objective);
    return open()
        .scores
        .computeIfAbsent(objective, unused -> new ScoreChanges(before == null ? 0 : before.size()));
  }

  /** What the writes make of a score, where null means none. */
  @Nullable Long score(String objective, String holder, @Nullable Long atBoundary) {
    Long score = atBoundary;
    for (SharedWrites phase : phases) {
      ScoreChanges changes = phase.scores.get(objective);
      score = changes == null ? score : changes.applyTo(holder, score);
    }
    return score;
  }

  void store(StorageDef<?> storage, String key, @Nullable Object value) {
    open()
        .stored
        .computeIfAbsent(storage, unused -> new HashMap<>())
        .put(key, Optional.ofNullable(value));
  }

  /** What the writes make of a stored value, where null means none. */
  @Nullable Object stored(StorageDef<?> storage, String key, @Nullable Object atBoundary) {
    Object value = atBoundary;
    for (SharedWrites phase : phases) {
      Optional<Object> written =
          phase
              .stored
              .getOrDefault(storage, Map.of())
              .getOrDefault(key, Optional.ofNullable(value));
      value = written.orElse(null);
    }
    return value;
  }

  Stream<String> keysWritten(StorageDef<?> storage) {
    return phases.stream()
        .flatMap(phase -> phase.stored.getOrDefault(storage, Map.of()).keySet().stream())
        .distinct();
  }

  private SharedWrites open() {
    if (open == null) {
      SharedWrites writes = new SharedWrites();
      phases.add(writes);
      open = writes;
    }
    return open;
  }
}
