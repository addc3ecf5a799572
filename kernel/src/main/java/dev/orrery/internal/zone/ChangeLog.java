package dev.orrery.internal.zone;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The structural changes of one window, which are made again in the whole once the copied rows have
 * been written back. New rows come first, so that references to them can be settled before anything
 * leaves. A window closes no gap, so each of its rows still has its last cells.
 */
final class ChangeLog {
  /** Marks an address of the whole among the steps. */
  private static final long IN_WHOLE = 1L << 62;

  private final ZoneWindow window;

  /** For each new row: its address, the one that its entity had before or nowhere, and its id. */
  private final LongList newRows = new LongList();

  /** In order: the address of each removal, or the complement of an index in {@link #others}. */
  private final LongList steps = new LongList();

  private final List<Consumer<EntityEditor>> others = new ArrayList<>(0);

  /** For each table of the window: where its new rows are in the whole, once they are there. */
  private final @Nullable LongList[] added;

  /** Whether an entity with an end hook is removed. That hook needs the whole dimension's cells. */
  private boolean hasEnds;

  ChangeLog(ZoneWindow window) {
    this.window = window;
    added = new LongList[2 * window.whole.model.kindCount()];
  }

  void spawned(long address, long id) {
    addRow(address, RowAddress.NOWHERE, id);
  }

  void moved(long from, long to) {
    addRow(to, from, 0);
  }

  private void addRow(long address, long before, long id) {
    newRows.add(address);
    newRows.add(before);
    newRows.add(id);
  }

  void removed(long address) {
    hasEnds |= !window.whole.model.endHooksOf(window.population.kindAt(address)).isEmpty();
    // A copied row is looked up here, which saves the merge's one thread two misses of the cache.
    boolean isCopy = RowAddress.row(address) < window.copiedRows(RowAddress.table(address));
    steps.add(isCopy ? window.originOf(address) | IN_WHOLE : address);
  }

  /** Adds any other change. It gets the whole's editor, and its addresses from {@link #find}. */
  void add(Consumer<EntityEditor> change) {
    steps.add(~others.size());
    others.add(change);
  }

  /** Where the entity of a row of the window is in the whole, once the new rows are added. */
  long find(long address) {
    int table = RowAddress.table(address);
    int beyond = RowAddress.row(address) - window.copiedRows(table);
    return window.whole.follow(
        beyond < 0 ? window.originOf(address) : Objects.requireNonNull(added[table]).get(beyond));
  }

  /** Makes the spawns and the changes of kind in the whole. */
  void addRows(EntityEditor whole) {
    for (int i = 0, count; i < newRows.size(); i += 3 * count) {
      EntityTable table = window.population.tableAt(newRows.get(i));
      int row = RowAddress.row(newRows.get(i));
      long first;
      if (newRows.get(i + 1) == RowAddress.NOWHERE) {
        long[] ids = idsOfRunAt(i);
        count = ids.length;
        first = spawn(whole, table, row, ids);
      } else {
        count = 1;
        first = move(whole, find(newRows.get(i + 1)), table, row);
      }
      LongList ofTable = Objects.requireNonNullElseGet(added[table.number], LongList::new);
      added[table.number] = ofTable;
      for (int next = 0; next < count; next++) {
        ofTable.add(first + next);
      }
    }
  }

  /** The ids of the spawns into one table that follow each other in {@link #newRows}. */
  private long[] idsOfRunAt(int start) {
    int end = start + 3;
    while (end < newRows.size()
        && newRows.get(end) == newRows.get(end - 3) + 1
        && newRows.get(end + 1) == RowAddress.NOWHERE) {
      end += 3;
    }
    long[] ids = new long[(end - start) / 3];
    Arrays.setAll(ids, i -> newRows.get(start + 3 * i + 2));
    return ids;
  }

  private long spawn(EntityEditor whole, EntityTable table, int firstRow, long[] ids) {
    long first = whole.spawnAll(table, firstRow, ids);
    KindAssignment assignment = window.assignment.of(RowAddress.table(first));
    Locator at = new Locator(window.assignment.layout.spec);
    boolean inSpace = at.covers(table);
    for (int i = 0; i < ids.length; i++) {
      int row = firstRow + i;
      boolean isPlaced = inSpace && at.read(table.rows.blockOf(row), PagedTable.indexOf(row));
      assignment.note(RowAddress.row(first) + i, window.zone, isPlaced ? at : null);
    }
    return first;
  }

  /** Gives an entity of the whole the kind and the cells of a row of the window. */
  private long move(EntityEditor whole, long from, EntityTable table, int row) {
    int kind = window.whole.model.numberOf(table.kind);
    long to = window.assignment.changeKind(whole, from, kind, window.zone);
    PagedTable rows = window.whole.tableAt(to).rows;
    for (FieldDef field : table.kind.fieldDefs()) {
      if (window.assignment.layout.spec.mayChange(field)) {
        rows.copyCell(field.column(), RowAddress.row(to), table.rows, row);
      }
    }
    return to;
  }

  /**
   * The log for other nodes, or null if it has more than spawns, changes of kind and removals with
   * no hook.
   */
  @Nullable ZoneChanges export(long nanos) {
    if (!others.isEmpty() || hasEnds) {
      return null;
    }
    LongMap numbers = new LongMap();
    LongList pairs = new LongList();
    for (int i = 0; i < newRows.size(); i += 3) {
      numbers.put(newRows.get(i) + 1, i / 3);
      int kind = window.population.kindAt(newRows.get(i));
      long before = newRows.get(i + 1);
      int last = pairs.size() - 1;
      if (before == RowAddress.NOWHERE
          && last > 0
          && pairs.get(last - 1) == kind
          && pairs.get(last) > 0) {
        pairs.add(pairs.removeLast() + 1);
      } else {
        pairs.add(kind);
        pairs.add(before == RowAddress.NOWHERE ? 1 : ~nameOf(before, numbers));
      }
    }
    IntStream.Builder removals = IntStream.builder();
    for (int i = 0, table = 0; i < steps.size(); i++) {
      long step = steps.get(i);
      long entity = step >= IN_WHOLE ? step ^ IN_WHOLE : nameOf(step, numbers);
      if (RowAddress.table(entity) != table) {
        table = RowAddress.table(entity);
        removals.add(~table);
      }
      removals.add(RowAddress.row(entity));
    }
    return new ZoneChanges(window.zone, nanos, pairs.toArray(), removals.build().toArray());
  }

  /** What {@link ZoneChanges} calls a row of the window, given the numbers of the new ones. */
  private long nameOf(long address, LongMap numbers) {
    return RowAddress.row(address) < window.copiedRows(RowAddress.table(address))
        ? window.originOf(address)
        : RowAddress.of(window.whole.model.kindCount(), (int) numbers.get(address + 1));
  }

  /** Makes all other changes in the whole. */
  void makeSteps(EntityEditor whole) {
    for (int i = 0; i < steps.size(); i++) {
      long step = steps.get(i);
      if (step >= 0) {
        whole.remove(step >= IN_WHOLE ? step ^ IN_WHOLE : find(step));
      } else {
        others.get((int) ~step).accept(whole);
      }
    }
  }
}
