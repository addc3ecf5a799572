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
import dev.orrery.internal.page.PagedTable;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The owners of one kind's entities for a stage, and their windows for the colour that runs. */
final class KindAssignment {
  private final Population whole;
  private final ZoneLayout layout;
  private final boolean[] isFar;
  private final int kind;

  /** The rows that zones may reach. Only those that were there at first get a turn as this kind. */
  private final Slots slots;

  /** By slot. */
  private char[] owners;

  /**
   * For each slot, a bit for each colour that may have it in a window. It saves looking at most.
   */
  private byte[] colours;

  /** For a row whose entity has changed its kind: the kind that it began with, by row plus 1. */
  private final LongMap formerKinds = new LongMap();

  /** The rows of the running colour's windows, by zone. */
  private @Nullable Excerpt excerpt;

  private boolean isRead;

  KindAssignment(Assignment stage, int kind, ParallelFor parallelFor) {
    this.kind = kind;
    whole = stage.whole;
    layout = stage.layout;
    isFar = stage.isFar;
    EntityTable table = whole.existingTable(kind);
    slots =
        table == null
            ? new Slots(null, 0)
            : new Slots(stage.inReach.apply(table), table.rows.size());
    owners = new char[slots.firstCount() + slots.firstCount() / 2];
    colours = new byte[owners.length];
    if (table != null) {
      (slots.firstCount() > PagedTable.PAGE_ROWS ? parallelFor : ParallelFor.ALONE)
          .run(table.rows.usedBlocks(), number -> assign(table, number));
    }
  }

  private void assign(EntityTable table, int number) {
    int first = slots.from(number * PagedTable.PAGE_ROWS);
    int end = slots.from(number * PagedTable.PAGE_ROWS + table.rows.rowsIn(number));
    if (first == end) {
      return;
    }
    Block block = table.rows.block(number);
    Locator at = new Locator(layout.spec);
    boolean inSpace = at.covers(table);
    for (int slot = first; slot < end; slot++) {
      int row = slots.rowAt(slot);
      boolean isPlaced = inSpace && at.read(block, row - block.firstRow);
      int zone =
          isPlaced || at.locate(whole, RowAddress.of(kind, row))
              ? layout.zoneAt(at.x, at.y)
              : layout.lastZone();
      owners[slot] = (char) zone;
      colours[slot] = isFar[zone] && isPlaced ? 0 : layout.coloursNear(zone, isPlaced ? at : null);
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
              slots.from(table.rows.size()),
              parallelFor,
              (number, entries) -> choose(colour, table, number, entries));
    }
  }

  private int choose(Colour colour, EntityTable table, int number, int[] entries) {
    int firstRow = number * PagedTable.PAGE_ROWS;
    int candidates = 0;
    int anyRow = colour.isWidened ? 1 : 0;
    for (int slot = slots.from(firstRow), end = slots.from(firstRow + table.rows.rowsIn(number));
        slot < end;
        slot++) {
      entries[candidates] = slot;
      candidates += ((colours[slot] >> colour.number) & 1) | anyRow;
    }
    if (candidates == 0) {
      return 0;
    }
    Block block = table.rows.block(number);
    Locator at = new Locator(layout.spec);
    boolean inSpace = at.covers(table);
    int chosen = 0;
    for (int i = 0; i < candidates; i++) {
      int slot = entries[i];
      int row = slots.rowAt(slot);
      int index = row - block.firstRow;
      int host = owners[slot];
      if ((colours[slot] == ZoneLayout.ALL_COLOURS || colour.isWidened) && !table.isGap(row)) {
        boolean isLocated =
            (inSpace && at.read(block, index)) || at.locate(whole, RowAddress.of(kind, row));
        host = hostOf(colour, row, host, isLocated ? at : null);
      }
      if (colour.runs(host) && !table.isGap(row)) {
        entries[chosen++] = Excerpt.entry(host, index);
      }
    }
    return chosen;
  }

  /** The zone of a colour that has a row in its window, or none. */
  private int hostOf(Colour colour, int row, int owner, @Nullable Locator at) {
    if (layout.colourOf(owner) != colour.number) {
      return at == null ? ZoneLayout.NONE : colour.zoneThatReaches(at.x, at.y);
    }
    if (at != null && colour.runs(owner) && !colour.makeRoom(owner, at.x, at.y)) {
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
    for (FieldDef field : layout.spec.fieldsThatMayChange(copy.kind)) {
      Objects.requireNonNull(excerpt).takeChanges(zone, copy.rows, field.column());
    }
  }

  /** Whether a zone has handed in any change to its copied rows. */
  boolean isChangedBy(int zone) {
    return Objects.requireNonNull(excerpt).isChangedBy(zone);
  }

  private Guests guestsAmong(int[] rows, int zone) {
    Guests guests = new Guests();
    for (int i = 0; i < rows.length; i++) {
      if (ownerOf(rows[i]) != zone) {
        guests.add(i);
      } else if (rows[i] >= slots.firstRows()) {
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
      boolean hasMoves =
          layout.spec.space().parts().stream().anyMatch(p -> done.hasChanged(p.column()));
      Excerpt.Listener listener =
          hasMoves && colour.number < ZoneLayout.COLOURS - 1
              ? this::noteMoves
              : (block, entries) -> {};
      // Building the whole's indexes again would take as long as there are sleepers.
      int[] moved = hasMoves && layout.spec.keepers() != null ? done.rows() : new int[0];
      whole.reindex(kind, moved, () -> done.writeBack(parallelFor, listener));
    }
  }

  private void noteMoves(Block block, int[] entries) {
    Locator at = new Locator(layout.spec);
    for (int entry : entries) {
      int index = Excerpt.indexOf(entry);
      int slot = slots.slotOf(block.firstRow + index);
      colours[slot] = layout.coloursNear(owners[slot], at.read(block, index) ? at : null);
    }
  }

  int ownerOf(int row) {
    int slot = slots.slotOf(row);
    return slot < 0 ? layout.asleep() : owners[slot];
  }

  /** Notes a row that is new, or may have moved, with its position if that is known. */
  void note(int row, int owner, @Nullable Locator at) {
    int slot = slots.slotOf(row);
    if (slot >= owners.length) {
      owners = Arrays.copyOf(owners, slot + slot / 2 + 1);
      colours = Arrays.copyOf(colours, owners.length);
    }
    owners[slot] = (char) owner;
    colours[slot] = layout.coloursNear(owner, at);
  }

  /** Notes a row that a zone of another node has spawned, and whose cells have not come. */
  void noteRemote(int row, int owner) {
    note(row, owner, null);
    colours[slots.slotOf(row)] = isFar[owner] ? 0 : ZoneLayout.ALL_COLOURS;
  }

  /** Notes the row of an entity that has become this kind, from a row of another. */
  void noteChange(int row, KindAssignment former, int formerRow) {
    note(row, former.ownerOf(formerRow), null);
    formerKinds.put(
        row + 1L,
        formerRow < former.slots.firstRows()
            ? former.kind
            : former.formerKinds.get(formerRow + 1L));
  }
}
