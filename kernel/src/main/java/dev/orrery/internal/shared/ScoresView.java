package dev.orrery.internal.shared;

import dev.orrery.Scores;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.LoopPart;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.score.ScoreChanges;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.shared.ScoreWrite.Operation;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One objective, under a lease. With no write buffer, each write is applied at once. */
final class ScoresView implements Scores {
  private static final String WHAT = "an objective";

  private final Lease lease;
  private final Scoreboard scoreboard;
  private final String objective;
  private final @Nullable WriteBuffer buffer;
  private final @Nullable UndoLog bufferLog;

  /** Whether other threads write to the dimension's scores too. */
  private final boolean isShared;

  private @Nullable ScoreChanges buffered;

  ScoresView(Lease lease, Scoreboard scoreboard, String objective, @Nullable WriteBuffer buffer) {
    this.lease = lease;
    this.scoreboard = scoreboard;
    this.objective = objective;
    this.buffer = buffer;
    bufferLog = buffer == null ? null : buffer.undo();
    isShared = lease.part != null || (buffer != null && buffer.isOfZone());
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
    // The commonest write makes its call directly, so that the compiler can always inline it.
    if (isShared) {
      write(Operation.ADD, holder, amount);
    } else {
      ScoreChanges changes = toWrite(holder);
      changes.add(holder, amount);
      wrote(changes);
    }
  }

  @Override
  public void set(String holder, long score) {
    write(Operation.SET, holder, score);
  }

  @Override
  public void min(String holder, long score) {
    write(Operation.MIN, holder, score);
  }

  @Override
  public void max(String holder, long score) {
    write(Operation.MAX, holder, score);
  }

  @Override
  public void reset(String holder) {
    write(Operation.RESET, holder, 0);
  }

  @Override
  public int size() {
    return rows().size();
  }

  @Override
  public List<Entry> top(int count) {
    return first(count, true);
  }

  @Override
  public List<Entry> bottom(int count) {
    return first(count, false);
  }

  @Override
  public int rank(String holder) {
    KeyedRows scores = rows();
    int own = scores.find(holder);
    if (own == KeyedRows.ABSENT) {
      return 0;
    }
    long score = scores.numberAt(own);
    return 1
        + (int)
            IntStream.range(0, scores.size()).filter(row -> scores.numberAt(row) > score).count();
  }

  @Override
  public long teamTotal(String team) {
    KeyedRows scores = rows();
    return scoreboard.members(team).stream()
        .flatMap(holder -> Stream.ofNullable((Long) scores.get(holder)))
        .map(BigInteger::valueOf)
        .reduce(BigInteger.ZERO, BigInteger::add)
        .max(BigInteger.valueOf(Long.MIN_VALUE))
        .min(BigInteger.valueOf(Long.MAX_VALUE))
        .longValue();
  }

  /** Ranks scores by a pass over their pages. There is no index for each write to maintain. */
  private List<Entry> first(int count, boolean highest) {
    KeyedRows scores = rows();
    if (count < 0) {
      throw new IllegalArgumentException("cannot list " + count + " scores");
    }
    Comparator<Entry> ascending = Comparator.comparingLong(Entry::score);
    Comparator<Entry> order =
        (highest ? ascending.reversed() : ascending).thenComparing(Entry::holder);
    Queue<Entry> lastFirst = new PriorityQueue<>(order.reversed());
    for (int row = 0; row < scores.size() && count > 0; row++) {
      long score = scores.numberAt(row);
      Entry last = lastFirst.size() < count ? null : lastFirst.element();
      if (last == null || (highest ? score >= last.score() : score <= last.score())) {
        Entry entry = new Entry(scores.keyAt(row), score);
        if (last == null) {
          lastFirst.add(entry);
        } else if (order.compare(entry, last) < 0) {
          lastFirst.remove();
          lastFirst.add(entry);
        }
      }
    }
    return lastFirst.stream().sorted(order).toList();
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

  private void write(Operation write, String holder, long number) {
    if (lease.part != null) {
      writeLater(lease.part, write, holder, number);
    } else {
      ScoreChanges changes = toWrite(holder);
      write.apply(changes, holder, number);
      wrote(changes);
      if (buffer != null && buffer.isOfZone()) {
        buffer.addToReplay(new ScoreWrite(objective, write, holder, number));
      }
    }
  }

  private void writeLater(LoopPart part, Operation write, String holder, long number) {
    lease.checkRead(WHAT);
    Names.check("score holder", holder);
    part.later(() -> write.apply(changesFor(holder), holder, number));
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
