package dev.orrery.internal.zone;

import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.page.Excerpt;

/** One kind's rows in a window, and the rows of the whole dimension that they are copies of. */
final class WindowTable {
  /** The rows in the whole, in ascending order. */
  final int[] rows;

  final EntityTable table;

  private final Excerpt excerpt;
  private final int zone;

  WindowTable(EntityTable source, Excerpt excerpt, int zone, int[] rows) {
    this.rows = rows;
    this.excerpt = excerpt;
    this.zone = zone;
    table = new EntityTable(source.number, source.kind, excerpt.tableOf(zone));
  }

  /** Whether a zone may change a field. Those of other spaces, such as edges, stay the whole's. */
  static boolean mayChange(FieldDef field, SpaceDef space) {
    return !field.column().managed() || space.parts().contains(field);
  }

  /** Hands in the changes to the copied rows. */
  void finish(SpaceDef space) {
    for (FieldDef field : table.kind.fieldDefs()) {
      if (mayChange(field, space)) {
        excerpt.takeChanges(zone, table.rows, field.column());
      }
    }
  }
}
