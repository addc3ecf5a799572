package dev.orrery.internal.job;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Schema;
import dev.orrery.internal.value.ValueHash;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The jobs in one dimension's state. Named ones are in pages, so that a snapshot copies none.
 * Anonymous ones are only counted. The order of the rows means nothing.
 */
public final class JobTable {
  private static final Column JOB = Column.numbered("job", ArrayType.OBJECT, 0, null);
  public static final Schema SCHEMA = new Schema(List.of(JOB));

  public final PagedTable rows;
  public long started;

  /** Anonymous jobs that are pending. */
  public int anonymous;

  /** Anonymous jobs that a snapshot or closing has cut off from their callbacks. */
  public int lost;

  public JobTable() {
    this(new PagedTable(SCHEMA), 0, 0);
  }

  public JobTable(PagedTable rows, long started, int lost) {
    this.rows = rows;
    this.started = started;
    this.lost = lost;
  }

  /** A copy whose table is frozen or thawed. A thawed one has lost its anonymous jobs. */
  public JobTable share(CopyMode mode) {

    JobTable copy = new JobTable(rows.share(mode), started, lost);
    if (mode == CopyMode.FREEZE) {
      copy.anonymous = anonymous;
    } else {
      copy.lost += anonymous;
    }
    return copy;
  }

  /** Gives out the ids of an earlier start again, until the log is rolled back. */
  public void rewindTo(long count, UndoLog undo) {
    long before = started;
    undo.onRollback(() -> started = before);
    started = count;
  }

  public int pending() {
    return rows.size() + anonymous;
  }

  /** How many jobs a world that starts from this state lacks. */
  public int leftOut() {
    return anonymous + lost;
  }

  /** Adds a job, and returns its row. */
  public int add(NamedJob job) {
    int row = rows.append();
    rows.setObject(JOB, row, job);
    return row;
  }

  public NamedJob at(int row) {
    return (NamedJob) Objects.requireNonNull(rows.getObject(JOB, row));
  }

  /** The named jobs, in no order. */
  public Stream<NamedJob> stream() {
    return IntStream.range(0, rows.size()).mapToObj(this::at);
  }

  /** Adds nothing for a dimension that has never had a job. */
  public void addTo(Hasher hasher) {
    if (started > 0) {
      ValueHash values = new ValueHash(hasher.add(started).add(rows.size()));
      stream()
          .sorted(Comparator.comparingLong(NamedJob::id))
          .forEachOrdered(
              job -> {
                hasher.add(job.id()).add(job.dueTick());
                values.add(job.value());
              });
    }
  }

  /**
   * A named job whose outcome has not been delivered.
   *
   * @param dueTick the tick in which it is delivered, or {@link #WHEN_READY}
   */
  public record NamedJob(long id, long dueTick, Record value) {
    /** No job can be due in tick 0. */
    public static final long WHEN_READY = 0;
  }
}
