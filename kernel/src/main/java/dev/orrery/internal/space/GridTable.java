package dev.orrery.internal.space;

import dev.orrery.internal.access.Lease;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.SpaceTable;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.space.Neighbourhood;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one table on a grid. One is placed exactly if its coordinates are within it. They
 * are named by a block and an index in it, as their handles have them.
 */
final class GridTable extends SpaceTable {
  final GridState space;
  private final Column xs;
  private final Column ys;
  private @Nullable CellIndex index;

  /** The last index, for its memory. */
  private @Nullable CellIndex retired;

  private @Nullable OccupiedCells headcount;

  GridTable(GridState space, GridDef def, EntityTable table) {
    super(def, table);
    this.space = space;
    xs = def.x().column();
    ys = def.y().column();
  }

  int x(Block block, int at) {
    return block.ints[xs.index()][at];
  }

  int y(Block block, int at) {
    return block.ints[ys.index()][at];
  }

  /** An entity's cell, or none. */
  int cellOf(Block block, int at) {
    return space.grid.cellAt(x(block, at), y(block, at));
  }

  int cellOf(int row) {
    return cellOf(table.rows.blockOf(row), PagedTable.indexOf(row));
  }

  /** The spot of an entity that must be placed. */
  long spotOf(Block block, int at) {
    int x = x(block, at);
    int y = y(block, at);
    if (!space.grid.holds(x, y)) {
      throw space.unplaced(placeOf(block, at));
    }
    return PackedCell.of(x, y);
  }

  long placeOf(Block block, int at) {
    return RowAddress.of(table.number, block.firstRow + at);
  }

  void moveTo(Lease lease, Block block, int at, long x, long y) {
    long spot = space.grid.fit(x, y);
    if (spot == PackedCell.NONE) {
      throw space.cannotMove(placeOf(block, at), x, y);
    }
    put(lease, block, at, spot);
  }

  /** Puts an entity at a spot that has room, or at none. */
  void put(Lease lease, Block block, int at, long spot) {
    // A slice may refuse one of the pages, so both are asked for before anything is changed.
    int[] pageOfX = block.writableInts(xs);
    int[] pageOfY = block.writableInts(ys);
    int x = PackedCell.x(spot);
    int y = PackedCell.y(spot);
    if (index != null || space.countsCells) {
      track(lease, block.firstRow + at, cellOf(block, at), space.grid.cellAt(x, y));
    }
    pageOfX[at] = x;
    pageOfY[at] = y;
  }

  private void track(Lease lease, int row, int from, int to) {
    if (lease.part != null) {
      // Searches go on seeing it where it was, until the loop ends.
      space.requireNoRivals();
      return;
    }
    if (to != from && !space.hasRoom(to)) {
      throw space.occupied(RowAddress.of(table.number, row), to);
    }
    EntityEditor editor = lease.editor(SpaceMembership.WHAT);
    editor.beginChange();
    moved(row, from, to);
    editor.endChange();
  }

  /** Throws if the entity in a row cannot be moved now. */
  void requireWritable(int row) {
    table.rows.blockOf(row).writable(xs);
    table.rows.blockOf(row).writable(ys);
  }

  /** Moves an entity, whether or not there is room. */
  void force(int row, long spot) {
    moved(row, cellOf(row), space.grid.cellAt(PackedCell.x(spot), PackedCell.y(spot)));
    table.rows.setInt(xs, row, PackedCell.x(spot));
    table.rows.setInt(ys, row, PackedCell.y(spot));
  }

  private void moved(int row, int from, int to) {
    space.occupy(from, to);
    if (headcount != null) {
      headcount.move(from, to);
    }
    reindex(row, to);
  }

  private void reindex(int row, int cell) {
    if (index != null && !index.put(row, cell)) {
      retired = index;
      index = null;
    }
  }

  @Override
  protected void entered(int row) {
    if (index != null || space.countsCells) {
      moved(row, GridExtent.NONE, cellOf(row));
    }
  }

  @Override
  protected void leaving(int row) {
    if (index != null || space.countsCells) {
      moved(row, cellOf(row), GridExtent.NONE);
    }
  }

  @Override
  protected void shifted(int from, int to) {
    if (index != null) {
      reindex(from, GridExtent.NONE);
      reindex(to, cellOf(to));
    }
  }

  void dropIndexes() {
    index = null;
    retired = null;
    headcount = null;
  }

  /** How many of its entities are in and near a cell. */
  int count(int x, int y, Neighbourhood near) {
    OccupiedCells known = headcount;
    return known != null && near.radius() <= OccupiedCells.MAX_RADIUS
        ? known.count(x, y, near)
        : countByIndex(x, y, near);
  }

  private int countByIndex(int x, int y, Neighbourhood near) {
    // A migration may meet crowds, from before the grid had room for only one.
    return space.single
            && near.radius() <= OccupiedCells.MAX_RADIUS
            && Buckets.isDense(2 * table.rows.size(), space.grid.cells())
            && !space.occupancy().hasCrowds()
        ? buildHeadcount().count(x, y, near)
        : index().gather(x, y, near, null);
  }

  private synchronized OccupiedCells buildHeadcount() {
    if (headcount == null) {
      headcount = new OccupiedCells(this);
    }
    return headcount;
  }

  CellIndex index() {
    CellIndex known = index;
    if (known == null) {
      return buildIndex();
    }
    known.noteUse();
    return known;
  }

  private synchronized CellIndex buildIndex() {
    if (index == null) {
      space.requireSearchable(table);
      index = new CellIndex(this, retired);
      retired = null;
    }
    return index;
  }
}
