package dev.orrery.internal.entity;

import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Schema;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;

/** Teleports that wait for the next tick, in the order asked. Dead entities' are passed over. */
public final class Intents {
  private static final Column REF = Column.numbered("traveller", ArrayType.LONG, 0, 0L);
  private static final Column DESTINATION =
      Column.numbered("destination", ArrayType.OBJECT, 0, null);
  public static final Schema SCHEMA = new Schema(List.of(REF, DESTINATION));

  PagedTable rows;

  Intents() {
    this(new PagedTable(SCHEMA));
  }

  public Intents(PagedTable rows) {
    this.rows = rows;
  }

  Intents share(CopyMode mode) {
    return new Intents(rows.share(mode));
  }

  void track(UndoLog undo) {
    rows.track(undo);
  }

  void add(long ref, String destination) {
    int row = rows.append();
    rows.setLong(REF, row, ref);
    rows.setObject(DESTINATION, row, destination);
  }

  /** The table, which is replaced when the intents are cleared. */
  public PagedTable rows() {
    return rows;
  }

  /** The reference to a row's traveller, which may be dead. */
  public long travellerAt(int row) {
    return rows.getLong(REF, row);
  }

  public String destinationAt(int row) {
    return (String) Objects.requireNonNull(rows.getObject(DESTINATION, row));
  }

  /** Gives each destination the name that a later version of the model has for it. */
  public void renameDestinations(UnaryOperator<String> newName) {
    for (int row = 0; row < rows.size(); row++) {
      rows.setObject(DESTINATION, row, newName.apply(destinationAt(row)));
    }
  }

  /** Gives the destination and address of each traveller that is alive when its turn comes. */
  void forEach(Links links, ObjLongConsumer<String> action) {
    for (int row = 0; row < rows.size(); row++) {
      long address = links.resolve(travellerAt(row));
      if (address != RowAddress.NOWHERE) {
        action.accept(destinationAt(row), address);
      }
    }
  }

  void clear() {
    if (rows.size() > 0) {
      rows = new PagedTable(SCHEMA);
    }
  }
}
