package dev.orrery.internal.space;

import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.OutOfLine;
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
 * The positions and indexes of one table on a grid. An entity is placed exactly if its coordinates
 * are inside. Methods take it as a block and an index there, as its handle has them.
 *
 * <p>The lock is for the threads that read a snapshot or run a parallel loop, any of which may be
 * first to need an index.
 */
final class GridTable extends SpaceTable {
  final GridState space;
  private final Column xs;
  private final Column ys;
  private final OutOfLine.Counter<Neighbourhood> byIndex = this::countByIndex;

  // A loop needs these for each entity, and they are a step nearer here.
  GridExtent grid;
  private final int pageOfX;
  private final int pageOfY;

  /** Whether anything has counted through the index. */
  private boolean isCounted;

  private @Nullable CellIndex index;

  /** The index that was last dropped, kept so that the next can reuse its arrays. */
  private @Nullable CellIndex recycled;

  private @Nullable OccupiedCells occupied;

  GridTable(GridState space, GridDef def, EntityTable table) {
    super(def, table);
    this.space = space;
    xs = def.x().column();
    ys = def.y().column();
    grid = space.grid;
    pageOfX = xs.index();
    pageOfY = ys.index();
  }

  int[] xsOf(Block block) {
    return block.ints[pageOfX];
  }

  int[] ysOf(Block block) {
    return block.ints[pageOfY];
  }

  int x(Block block, int at) {
    return xsOf(block)[at];
  }

  int y(Block block, int at) {
    return ysOf(block)[at];
  }

  /** An entity's cell, or none. */
  long cellOf(Block block, int at) {
    return grid.cellAt(x(block, at), y(block, at));
  }

  long cellOf(int row) {
    return cellOf(table.rows.blockOf(row), PagedTable.indexOf(row));
  }

  /** An entity's packed coordinates. It throws if the entity is unplaced. */
  long xyOf(Block block, int at) {
    int x = x(block, at);
    int y = y(block, at);
    if (!grid.holds(x, y)) {
      throw space.unplaced(table, block.firstRow + at);
    }
    return PackedCell.of(x, y);
  }

  long addressOf(Block block, int at) {
    return RowAddress.of(table.number, block.firstRow + at);
  }

  void moveTo(Lease lease, Block block, int at, long x, long y) {
    long xy = grid.fit(x, y);
    if (xy == PackedCell.NONE) {
      throw space.cannotMove(addressOf(block, at), x, y);
    }
    space.requireUsable(xy, 0, "a move to");
    put(lease, block, at, xy);
  }

  /** Moves an entity to packed coordinates, which must have room, or off the grid. */
  void put(Lease lease, Block block, int at, long xy) {
    // A slice may refuse one of the pages, so both are asked for before anything is changed.
    int[] allX = block.writableInts(xs);
    int[] allY = block.writableInts(ys);
    int x = PackedCell.x(xy);
    int y = PackedCell.y(xy);
    if (index != null || space.countsCells) {
      track(lease, block.firstRow + at, cellOf(block, at), grid.cellAt(x, y));
    }
    allX[at] = x;
    allY[at] = y;
  }

  private void track(Lease lease, int row, long from, long to) {
    if (lease.part != null) {
      // Searches go on seeing it where it was, until the loop ends.
      space.requireParallelMoves();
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
  void force(int row, long xy) {
    moved(row, cellOf(row), grid.cellAt(PackedCell.x(xy), PackedCell.y(xy)));
    table.rows.setInt(xs, row, PackedCell.x(xy));
    table.rows.setInt(ys, row, PackedCell.y(xy));
  }

  private void moved(int row, long from, long to) {
    if (space.countsCells) {
      space.occupy(from, to);
      if (occupied != null) {
        occupied.move(from, to);
      }
    }
    reindex(row, to);
  }

  private void reindex(int row, long cell) {
    if (index != null && !index.put(row, cell)) {
      recycled = index;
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
    if (space.countsCells) {
      moved(row, cellOf(row), GridExtent.NONE);
    } else {
      reindex(row, GridExtent.NONE);
    }
  }

  @Override
  protected void shifted(int from, int to) {
    if (index != null) {
      reindex(from, GridExtent.NONE);
      reindex(to, cellOf(to));
    }
  }

  /** Reads what recent searches would read around some cells into the cache. */
  long prefetch(int[] cells) {
    CellIndex known = index;
    OccupiedCells taken = occupied;
    return (known == null ? 0 : known.prefetch(cells))
        + (taken == null ? 0 : taken.prefetch(cells));
  }

  void dropIndexes() {
    grid = space.grid;
    index = null;
    recycled = null;
    occupied = null;
  }

  /** How many of its entities are in and near a cell. */
  int count(int x, int y, Neighbourhood near) {
    OccupiedCells known = occupied;
    return known != null && near.radius() <= OccupiedCells.MAX_RADIUS
        ? known.count(x, y, near)
        : OutOfLine.count(byIndex, PackedCell.of(x, y), near);
  }

  private int countByIndex(long xy, Neighbourhood near) {
    int x = PackedCell.x(xy);
    int y = PackedCell.y(xy);
    // A migration may meet shared cells, from before the grid had room for only one.
    return space.single
            && near.radius() <= OccupiedCells.MAX_RADIUS
            && Buckets.isDense(2 * table.rows.size(), grid.cells())
            && !space.occupancy().hasSharedCells()
        ? buildOccupied().count(x, y, near)
        : index(true).gather(x, y, near, null);
  }

  private synchronized OccupiedCells buildOccupied() {
    if (occupied == null) {
      occupied = new OccupiedCells(this);
    }
    return occupied;
  }

  /** The index, which with {@code toCount} is one that counts well. */
  CellIndex index(boolean toCount) {
    CellIndex known = index;
    if (known == null || (toCount && !known.counts())) {
      return buildIndex(toCount);
    }
    known.noteUse();
    return known;
  }

  private synchronized CellIndex buildIndex(boolean toCount) {
    isCounted |= toCount;
    if (index == null || (toCount && !index.counts())) {
      space.requireSearchable(table);
      index = new CellIndex(this, isCounted, recycled);
      recycled = null;
    }
    return index;
  }
}
