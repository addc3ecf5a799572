package dev.orrery.internal.shared;

import dev.orrery.Scores;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.LoopPart;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.score.Rankings;
import dev.orrery.internal.score.ScoreChanges;
import dev.orrery.internal.score.Scoreboard;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One objective, under a lease. With no write buffer, each write is applied at once. */
final class ScoresView implements Scores {
  private static final String WHAT = "an objective";

  private final Lease lease;
  private final Scoreboard scoreboard;
  private final String objective;
  private final @Nullable WriteBuffer buffer;
  private final @Nullable UndoLog bufferLog;
  private @Nullable ScoreChanges buffered;

  ScoresView(Lease lease, Scoreboard scoreboard, String objective, @Nullable WriteBuffer buffer) {
    this.lease = lease;
    this.scoreboard = scoreboard;
    this.objective = objective;
    this.buffer = buffer;
    bufferLog = buffer == null ? null : buffer.undo();
  }

  @Override
  public long get(String holder) {
    Long score = find(holder);
    return score == null ? 0 : score;
  }

  @Override
  public boolean has(String holder) {
    return find(holder) != null;
  }

  @Override
  public void add(String holder, long amount) {
    if (lease.part != null) {
      writeLater(lease.part, holder, later -> later.add(holder, amount));
      return;
    }
    ScoreChanges changes = toWrite(holder);
    changes.add(holder, amount);
    wrote(changes);
  }

  @Override
  public void set(String holder, long score) {
    if (lease.part != null) {
      writeLater(lease.part, holder, later -> later.set(holder, score));
      return;
    }
    ScoreChanges changes = toWrite(holder);
    changes.set(holder, score);
    wrote(changes);
  }

  @Override
  public void min(String holder, long score) {
    if (lease.part != null) {
      writeLater(lease.part, holder, later -> later.min(holder, score));
      return;
    }
    ScoreChanges changes = toWrite(holder);
    changes.min(holder, score);
    wrote(changes);
  }

  @Override
  public void max(String holder, long score) {
    if (lease.part != null) {
      writeLater(lease.part, holder, later -> later.max(holder, score));
      return;
    }
    ScoreChanges changes = toWrite(holder);
    changes.max(holder, score);
    wrote(changes);
  }

  @Override
  public void reset(String holder) {
    if (lease.part != null) {
      writeLater(lease.part, holder, later -> later.reset(holder));
      return;
    }
    ScoreChanges changes = toWrite(holder);
    changes.reset(holder);
    wrote(changes);
  }

  @Override
  public int size() {
    return rows().size();
  }

  @Override
  public List<Entry> top(int count) {
    return Rankings.first(rows(), count, true);
  }

  @Override
  public List<Entry> bottom(int count) {
    return Rankings.first(rows(), count, false);
  }

  @Override
  public int rank(String holder) {
    return Rankings.rank(rows(), holder);
  }

  @Override
  public long teamTotal(String team) {
    return Rankings.total(rows(), scoreboard.members(team));
  }

  /** Looked up each time, since a command may have removed the objective. */
  private KeyedRows rows() {
    lease.checkRead(WHAT);
    return scoreboard.scores(objective);
  }

  private @Nullable Long find(String holder) {
    Long score = (Long) rows().get(Objects.requireNonNull(holder, "the holder is null"));
    return buffer == null ? score : buffer.score(objective, holder, score);
  }

  private void writeLater(LoopPart part, String holder, Consumer<ScoreChanges> write) {
    lease.checkRead(WHAT);
    Names.check("score holder", holder);
    part.later(() -> write.accept(changesFor(holder)));
  }

  private ScoreChanges toWrite(String holder) {
    lease.editor(WHAT);
    return changesFor(holder);
  }

  private ScoreChanges changesFor(String holder) {
    ScoreChanges changes = buffered != null ? buffered : open();
    if (bufferLog != null) {
      changes.save(holder, bufferLog);
    }
    return changes;
  }

  private ScoreChanges open() {
    if (buffer == null) {
      return new ScoreChanges(1);
    }
    buffered = buffer.scoresToWrite(objective);
    return buffered;
  }

  private void wrote(ScoreChanges changes) {
    if (buffer == null) {
      KeyedRows rows = rows();
      lease.editor(WHAT).change(() -> changes.applyTo(rows, lease.population.undo()));
    }
  }
}
