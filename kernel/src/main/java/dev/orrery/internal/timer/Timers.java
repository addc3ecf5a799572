package dev.orrery.internal.timer;

import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.ChangedRows;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Timers in pages, so that a snapshot copies none. The indexes are not in snapshots, and are built
 * when a live copy first needs them.
 */
public final class Timers {
  private static final Column TIMER = Column.numbered("timer", ArrayType.OBJECT, 0, null);
  public static final Schema SCHEMA = new Schema(List.of(TIMER));

  private final PagedTable rows;
  private long nextOrder;
  private @Nullable Index index;
  private @Nullable UndoLog undo;

  private static final class Index {
    final NavigableSet<Timer> queue = new TreeSet<>(Timer.FIRING_ORDER);
    final LongMap rowById = new LongMap();
    final Map<Integer, Set<Timer>> byOwner = new HashMap<>();

    void add(Timer timer, int row) {
      queue.add(timer);
      rowById.put(timer.id(), row);
      if (timer.owner() != 0) {
        byOwner
            .computeIfAbsent(timer.owner(), owner -> new TreeSet<>(Timer.FIRING_ORDER))
            .add(timer);
      }
    }

    void remove(Timer timer) {
      queue.remove(timer);
      rowById.remove(timer.id());
      Set<Timer> owned = byOwner.get(timer.owner());
      if (owned != null && owned.remove(timer) && owned.isEmpty()) {
        byOwner.remove(timer.owner());
      }
    }
  }

  public Timers() {
    this(new PagedTable(SCHEMA), 0);
  }

  public Timers(PagedTable rows, long nextOrder) {
    this.rows = rows;
    this.nextOrder = nextOrder;
  }

  public PagedTable rows() {
    return rows;
  }

  public long nextOrder() {
    return nextOrder;
  }

  /** A copy whose table is frozen or thawed. */
  public Timers share(CopyMode mode) {
    return new Timers(rows.share(mode), nextOrder);
  }

  /** Keeps what the log needs to put the timers back as they are now. */
  public void track(UndoLog log) {
    undo = log;
    log.onEnd(() -> undo = null);
  }

  /** Adds a timer, behind all that are due in the same tick. */
  public void add(long id, long dueTick, Record value, int owner) {
    insert(new Timer(id, dueTick, nextOrder++, value, owner));
    if (undo != null) {
      undo.onRollback(() -> cancel(id));
    }
  }

  private void insert(Timer timer) {
    Index known = index();
    int row = rows.append();
    rows.setObject(TIMER, row, timer);
    known.add(timer, row);
    noteNewPredecessor(timer);
  }

  /** The timer that fires just before one of these and in the same tick, if there is one. */
  public @Nullable Timer predecessorOf(Timer timer) {
    Timer before = index().queue.lower(timer);
    return before != null && before.dueTick() == timer.dueTick() ? before : null;
  }

  /** Counts a timer's row as changed when the timer just before it has come or gone. */
  private void noteNewPredecessor(Timer cameOrWent) {
    Timer after =
        rows.changesFor(ChangedRows.Reader.CHECKSUM) != null
            ? index().queue.higher(cameOrWent)
            : null;
    if (after != null && after.dueTick() == cameOrWent.dueTick()) {
      rows.noteChange((int) index().rowById.get(after.id()));
    }
  }

  /**
   * The timer with that id, if it is here. Threads may ask at once, after {@link #firstDueTick}.
   */
  public @Nullable Timer find(long id) {
    long row = rows.size() == 0 ? LongMap.ABSENT : index().rowById.get(id);
    return row == LongMap.ABSENT ? null : at((int) row);
  }

  /** Removes a timer, and says whether it was here. */
  public boolean cancel(long id) {
    Index known = index();
    int row = (int) known.rowById.get(id);
    if (row == LongMap.ABSENT) {
      return false;
    }
    Timer timer = at(row);
    if (undo != null) {
      undo.onRollback(() -> insert(timer));
    }
    known.remove(timer);
    rows.swapRemove(row);
    if (row < rows.size()) {
      known.rowById.put(at(row).id(), row);
    }
    noteNewPredecessor(timer);
    return true;
  }

  /** Removes and returns the first timer that is due by that tick, if there is one. */
  public @Nullable Timer takeDue(long tick) {
    if (rows.size() == 0 || index().queue.first().dueTick() > tick) {
      return null;
    }
    Timer first = index().queue.first();
    cancel(first.id());
    return first;
  }

  /** The tick in which the first timer is due, or the greatest long if there is none. */
  public long firstDueTick() {
    return rows.size() == 0 ? Long.MAX_VALUE : index().queue.first().dueTick();
  }

  /** One entity's timers, in firing order. */
  public List<Timer> ownedBy(int owner) {
    Set<Timer> owned = rows.size() == 0 ? null : index().byOwner.get(owner);
    return owned == null ? List.of() : List.copyOf(owned);
  }

  /** All timers, in firing order. It builds no index, so any thread may ask a frozen copy. */
  public List<Timer> all() {
    return stream().sorted(Timer.FIRING_ORDER).toList();
  }

  /** All timers, in no order. */
  public Stream<Timer> stream() {
    return IntStream.range(0, rows.size()).mapToObj(this::at);
  }

  public Timer at(int row) {
    return (Timer) Objects.requireNonNull(rows.getObject(TIMER, row));
  }

  private Index index() {
    if (index == null) {
      Index built = new Index();
      for (int row = 0; row < rows.size(); row++) {
        built.add(at(row), row);
      }
      index = built;
    }
    return index;
  }
}
