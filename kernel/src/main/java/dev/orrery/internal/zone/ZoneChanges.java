package dev.orrery.internal.zone;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;

/**
 * One zone's {@link ChangeLog}, for the nodes that did not run it. It has no cells, and no ids,
 * since each node works those out for itself.
 *
 * <p>An entity goes by its address in the whole. A row that the zone has added goes by its number
 * among those, in the table after the last kind's.
 *
 * @param nanos the time that the zone took
 * @param newRows pairs: a kind, and how many were spawned or the complement of who became it
 * @param removals rows, and before each that is of another table the complement of that table
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record ZoneChanges(int zone, long nanos, long[] newRows, int[] removals) {
  /** Makes the changes in this node's whole. */
  void applyTo(Assignment stage, EntityEditor editor, ZoneIds.Source ids) {
    Population whole = stage.whole;
    LongList added = new LongList();
    for (int i = 0; i < newRows.length; i += 2) {
      int kind = (int) newRows[i];
      if (newRows[i + 1] < 0) {
        added.add(stage.changeKind(editor, find(whole, ~newRows[i + 1], added), kind, zone));
      }
      for (long spawned = 0; spawned < newRows[i + 1]; spawned++) {
        long address = editor.spawn(kind, ids.nextId());
        stage.of(kind).noteRemote(RowAddress.row(address), zone);
        added.add(address);
      }
    }
    putAtCentre(stage, added);
    int table = 0;
    for (int removal : removals) {
      if (removal < 0) {
        table = ~removal;
      } else {
        editor.remove(find(whole, RowAddress.of(table, removal), added));
      }
    }
  }

  /** Their cells follow only if this node can see them. Until then they must be out of its way. */
  private void putAtCentre(Assignment stage, LongList added) {
    Locator centre = stage.layout.centreOf(zone);
    for (int i = 0; i < added.size(); i++) {
      long address = stage.whole.follow(added.get(i));
      centre.write(stage.whole.tableAt(address), RowAddress.row(address));
    }
  }

  private static long find(Population whole, long entity, LongList added) {
    boolean isAdded = RowAddress.table(entity) == whole.model.kindCount();
    return whole.follow(isAdded ? added.get(RowAddress.row(entity)) : entity);
  }
}
