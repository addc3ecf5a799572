package dev.orrery.internal.zone;

import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Guests;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Excerpt;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The owners of one kind's entities for a stage, and their windows for the colour that runs. */
final class KindAssignment {
  private final Population whole;
  private final ZoneLayout layout;
  private final int kind;

  /** The rows that there were as the stage began. Only these get a turn as this kind. */
  private final int firstRows;

  private char[] owners;

  /** For each row, a bit for each colour that may have it in a window. It saves looking at most. */
  private byte[] colours;

  /** For a row whose entity has changed its kind: the kind that it began with, by row plus 1. */
  private final LongMap formerKinds = new LongMap();

  /** The rows of the running colour's windows, by zone. */
  private @Nullable Excerpt excerpt;

  private boolean isRead;

  KindAssignment(Population whole, ZoneLayout layout, int kind, ParallelFor parallelFor) {
    this.whole = whole;
    this.layout = layout;
    this.kind = kind;
    EntityTable table = whole.existingTable(kind);
    firstRows = table == null ? 0 : table.rows.size();
    owners = new char[firstRows + firstRows / 2];
    colours = new byte[owners.length];
    if (table != null) {
      parallelFor.run(table.rows.usedBlocks(), number -> assign(table, table.rows.block(number)));
    }
  }

  private void assign(EntityTable table, Block block) {
    Locator at = new Locator(layout.spec);
    boolean inSpace = at.covers(table);
    for (int index = 0, count = table.rows.rowsIn(block); index < count; index++) {
      int row = block.firstRow + index;
      boolean isPlaced = inSpace && at.read(block, index);
      int zone =
          isPlaced || at.locate(whole, RowAddress.of(kind, row))
              ? layout.zoneAt(at.x, at.y)
              : layout.lastZone();
      owners[row] = (char) zone;
      colours[row] = layout.coloursNear(zone, isPlaced ? at : null);
    }
  }

  /** Finds the rows of each window of a colour. It may ask for wider margins. */
  void start(Colour colour, ParallelFor parallelFor) {
    EntityTable table = whole.existingTable(kind);
    isRead = false;
    if (table != null) {
      excerpt =
          new Excerpt(
              table.rows,
              layout.count(),
              parallelFor,
              (block, count, entries) -> choose(colour, table, block, count, entries));
    }
  }

  private int choose(Colour colour, EntityTable table, Block block, int count, int[] entries) {
    int candidates = 0;
    int anyRow = colour.isWidened ? 1 : 0;
    for (int index = 0; index < count; index++) {
      entries[candidates] = index;
      candidates += ((colours[block.firstRow + index] >> colour.number) & 1) | anyRow;
    }
    Locator at = new Locator(layout.spec);
    boolean inSpace = at.covers(table);
    int chosen = 0;
    for (int i = 0; i < candidates; i++) {
      int index = entries[i];
      int row = block.firstRow + index;
      int host = owners[row];
      if ((colours[row] == ZoneLayout.ALL_COLOURS || colour.isWidened) && !table.isGap(row)) {
        boolean isLocated =
            (inSpace && at.read(block, index)) || at.locate(whole, RowAddress.of(kind, row));
        host = hostOf(colour, row, isLocated ? at : null);
      }
      if (host != ZoneLayout.NONE && !table.isGap(row)) {
        entries[chosen++] = Excerpt.entry(host, index);
      }
    }
    return chosen;
  }

  /** The zone of a colour that has a row in its window, or none. */
  private int hostOf(Colour colour, int row, @Nullable Locator at) {
    int owner = owners[row];
    if (layout.colourOf(owner) != colour.number) {
      return at == null ? ZoneLayout.NONE : colour.zoneThatReaches(at.x, at.y);
    }
    if (at != null && !colour.makeRoom(owner, at.x, at.y)) {
      throw movedTooFar(colour.reachOf(owner), row, at);
    }
    return owner;
  }

  private IllegalStateException movedTooFar(Reach reach, int row, Locator at) {
    return new IllegalStateException(
        "other zones have moved %s from %s to (%s, %s), which is more than half a zone away; make the zones larger"
            .formatted(
                whole.describe(RowAddress.of(kind, row)),
                reach,
                ZoneSpec.text(at.x),
                ZoneSpec.text(at.y)));
  }

  /**
   * Copies the cells of the colour's windows, unless it has. The lock is for the zones' threads.
   */
  synchronized void read(ParallelFor parallelFor) {
    if (!isRead && excerpt != null) {
      Stream<FieldDef> fields = whole.model.kind(kind).fieldDefs().stream();
      excerpt.read(
          Stream.concat(Stream.of(KindDef.ID), fields.map(FieldDef::column)).toList(), parallelFor);
      isRead = true;
    }
  }

  /** The rows that are in a zone's reach, in ascending order. */
  int[] rowsOf(int zone) {
    return excerpt == null ? new int[0] : excerpt.rowsOf(zone);
  }

  /** A copy of the entities in the {@link #rowsOf} a zone, which must have some. */
  EntityTable copyOf(int zone, int[] rows) {
    read(ParallelFor.ALONE);
    EntityTable copy =
        new EntityTable(
            kind, whole.model.kind(kind), Objects.requireNonNull(excerpt).tableOf(zone));
    copy.guests = guestsAmong(rows, zone);
    return copy;
  }

  /** Takes back what a zone has changed in the copied rows. */
  void takeChanges(int zone, EntityTable copy) {
    for (FieldDef field : copy.kind.fieldDefs()) {
      if (mayChange(field)) {
        Objects.requireNonNull(excerpt).takeChanges(zone, copy.rows, field.column());
      }
    }
  }

  /** Whether a zone may change a field. Those of other spaces, such as edges, stay the whole's. */
  boolean mayChange(FieldDef field) {
    return !field.column().managed() || layout.spec.space().parts().contains(field);
  }

  private Guests guestsAmong(int[] rows, int zone) {
    Guests guests = new Guests();
    for (int i = 0; i < rows.length; i++) {
      if (owners[rows[i]] != zone) {
        guests.add(i);
      } else if (rows[i] >= firstRows) {
        guests.addChanged(i, (int) formerKinds.get(rows[i] + 1L));
      }
    }
    return guests;
  }

  /** Writes what the zones of a colour have changed in their copies to the whole. */
  void writeBack(Colour colour, ParallelFor parallelFor) {
    Excerpt done = excerpt;
    excerpt = null;
    if (done != null) {
      boolean movesMatter =
          colour.number < ZoneLayout.COLOURS - 1
              && layout.spec.space().parts().stream().anyMatch(p -> done.hasChanged(p.column()));
      done.writeBack(parallelFor, movesMatter ? this::noteMoves : (block, entries) -> {});
    }
  }

  private void noteMoves(Block block, int[] entries) {
    Locator at = new Locator(layout.spec);
    for (int entry : entries) {
      int index = Excerpt.indexOf(entry);
      int row = block.firstRow + index;
      colours[row] = layout.coloursNear(owners[row], at.read(block, index) ? at : null);
    }
  }

  int ownerOf(int row) {
    return owners[row];
  }

  /** Notes a row that is new, or may have moved, with its position if that is known. */
  void note(int row, int owner, @Nullable Locator at) {
    if (row >= owners.length) {
      owners = Arrays.copyOf(owners, row + row / 2 + 1);
      colours = Arrays.copyOf(colours, owners.length);
    }
    owners[row] = (char) owner;
    colours[row] = layout.coloursNear(owner, at);
  }

  /** Notes the row of an entity that has become this kind, from a row of another. */
  void noteChange(int row, KindAssignment former, int formerRow) {
    note(row, former.owners[formerRow], null);
    formerKinds.put(
        row + 1L,
        formerRow < former.firstRows ? former.kind : former.formerKinds.get(formerRow + 1L));
  }
}
