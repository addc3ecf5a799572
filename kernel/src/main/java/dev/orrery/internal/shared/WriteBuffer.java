package dev.orrery.internal.shared;

import dev.orrery.internal.base.UndoLog;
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
public final class WriteBuffer {
  private final List<SharedWrites> phases = new ArrayList<>(0);
  private @Nullable SharedWrites open;

  /** The changes of the tick before, by objective, to be used again. */
  private final Map<String, ScoreChanges> spare = new HashMap<>(0);

  /** Set while a message may have to be undone. */
  private @Nullable UndoLog undo;

  /** For a zone's buffer: the dimension's, and the writes to make again in that. */
  private final @Nullable WriteBuffer outer;

  private final List<ScoreWrite> replay;

  public WriteBuffer() {
    outer = null;
    replay = List.of();
  }

  /** A buffer for the scores of one zone, which also sees those in the dimension's buffer. */
  public WriteBuffer(WriteBuffer outer) {
    this.outer = outer;
    replay = new ArrayList<>();
  }

  boolean isOfZone() {
    return outer != null;
  }

  void addToReplay(ScoreWrite write) {
    replay.add(write);
  }

  /** The writes to a zone's buffer, in order. */
  public List<ScoreWrite> writes() {
    return replay;
  }

  /** Makes a zone's writes in this buffer. */
  public void repeat(List<ScoreWrite> writes) {
    writes.forEach(
        write ->
            write
                .operation()
                .apply(scoresToWrite(write.objective()), write.holder(), write.number()));
  }

  /** Logs how to take back each write from now on. */
  public void track(UndoLog log) {
    undo = log;
    log.onEnd(() -> undo = null);
  }

  @Nullable UndoLog undo() {
    return undo;
  }

  /** Forgets the writes, once a boundary has applied them. */
  public void clear() {
    if (phases.isEmpty() && spare.isEmpty()) {
      // Even clearing nothing is a write, which takes the cache line from the last core.
      return;
    }
    spare.clear();
    for (int i = 0; i < phases.size(); i++) {
      phases.get(i).scores.forEach(spare::putIfAbsent);
    }
    phases.clear();
  }

  /** Ends a phase, and gives its writes if there were any. */
  public @Nullable SharedWrites take() {
    SharedWrites taken = open;
    open = null;
    return taken;
  }

  ScoreChanges scoresToWrite(String objective) {
    Map<String, ScoreChanges> scores = open().scores;
    ScoreChanges changes = scores.get(objective);
    if (changes == null) {
      ScoreChanges used = spare.remove(objective);
      changes = used == null ? new ScoreChanges(0) : used.recycle();
      scores.put(objective, changes);
    }
    return changes;
  }

  /** What the writes make of a score, where null means none. */
  @Nullable Long score(String objective, String holder, @Nullable Long atBoundary) {
    Long score = outer == null ? atBoundary : outer.score(objective, holder, atBoundary);
    for (SharedWrites phase : phases) {
      ScoreChanges changes = phase.scores.get(objective);
      score = changes == null ? score : changes.applyTo(holder, score);
    }
    return score;
  }

  void store(StorageDef<?> storage, String key, @Nullable Object value) {
    Map<String, Optional<Object>> entries =
        open().stored.computeIfAbsent(storage, unused -> new HashMap<>());
    if (undo != null) {
      Optional<Object> before = entries.getOrDefault(key, Optional.empty());
      undo.onRollback(
          entries.containsKey(key) ? () -> entries.put(key, before) : () -> entries.remove(key));
    }
    entries.put(key, Optional.ofNullable(value));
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
