package dev.orrery.internal.space;

import dev.orrery.Box;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Generator;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.RowBatch;
import dev.orrery.internal.entity.Spaces;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.space.Cell;
import dev.orrery.space.Neighbourhood;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One dimension's copy of a grid: its size, its occupancy, and a {@link GridTable} for each table
 * in it. The lock is for the threads that read a snapshot or run a parallel loop, any of which may
 * be first to need the occupancy.
 */
final class GridState extends SpaceMembership<GridTable> {
  /** Whether a cell has room for only one. */
  final boolean single;

  GridExtent grid;

  /** Whether moves must be reported to {@link #occupy}. Only a writer reads it. */
  boolean countsCells;

  private final GridDef space;

  /** Whether a use of a cell must be checked or prepared. Most grids then pay for one branch. */
  private final boolean isGuarded;

  private final EntityTable variables;
  private volatile @Nullable Occupancy occupancy;

  GridState(GridDef space, Population population, EntityTable variables) {
    super(space, population, GridTable[]::new);
    this.space = space;
    this.variables = variables;
    single = space.hasOnePerCell();
    countsCells = single;
    isGuarded = reach != null || space.isUnbounded();
    grid =
        space.isUnbounded()
            ? GridExtent.UNBOUNDED
            : GridExtent.checked(
                space.name(),
                variables.rows.getInt(space.width().column(), 0),
                variables.rows.getInt(space.height().column(), 0),
                space.wraps());
  }

  @Override
  GridTable newTable(EntityTable table) {
    return new GridTable(this, space, table);
  }

  /** An entity's cell, or none. */
  private long cellOf(long address) {
    return entitiesAt(address).cellOf(RowAddress.row(address));
  }

  /** An entity's stored coordinates, packed, even if they are outside the grid. */
  private long storedXyOf(long address) {
    PagedTable rows = tableOf(address).rows;
    int row = RowAddress.row(address);
    return PackedCell.of(
        rows.getInt(space.x().column(), row), rows.getInt(space.y().column(), row));
  }

  private long xyOf(long address) {
    if (cellOf(address) == GridExtent.NONE) {
      throw unplaced(address);
    }
    return storedXyOf(address);
  }

  void resize(EntityEditor editor, int width, int height) {
    requireBounded("resize");
    requireWhole("resize");
    GridExtent before = grid;
    GridExtent after = GridExtent.checked(space.name(), width, height, space.wraps());
    forEachMember(
        address -> {
          Cell cell = PackedCell.cell(storedXyOf(address));
          if (before.holds(cell.x(), cell.y()) && !after.holds(cell.x(), cell.y())) {
            throw blocksResize(address, cell.toString());
          }
        });
    editor.change(
        () -> {
          UndoLog undo = population.undo();
          if (undo != null) {
            undo.onRollback(() -> adopt(before));
          }
          variables.rows.setInt(space.width().column(), 0, width);
          variables.rows.setInt(space.height().column(), 0, height);
          adopt(after);
        });
  }

  private void adopt(GridExtent size) {
    grid = size;
    dropOccupancy();
    Arrays.stream(tables).filter(Objects::nonNull).forEach(GridTable::dropIndexes);
  }

  /** A user's coordinates, wrapped and packed. It throws if they are outside the grid. */
  long xyAt(int x, int y) {
    long xy = grid.fit(x, y);
    if (xy == PackedCell.NONE) {
      throw outside("", x, y);
    }
    return xy;
  }

  /** The packed coordinates of an unplaced entity. */
  long offTheGrid() {
    return PackedCell.of(grid.unplaced(), grid.unplaced());
  }

  void requireBounded(String toDo) {
    if (space.isUnbounded()) {
      throw new IllegalStateException("nobody can %s %s, which is unbounded".formatted(toDo, this));
    }
  }

  /** Must come before the cells within a radius of one are looked at. */
  void requireUsable(long xy, int radius) {
    requireUsable(xy, radius, radius == 0 ? "cell" : "a search");
  }

  /** In a zone, throws unless all within a radius is in reach. Elsewhere it is generated. */
  void requireUsable(long xy, int radius, String purpose) {
    if (isGuarded) {
      guard(xy, radius, purpose);
    }
  }

  private void guard(long xy, int radius, String purpose) {
    requireInReach(PackedCell.x(xy), PackedCell.y(xy), radius, purpose);
    if (space.isUnbounded()) {
      generate(PackedCell.x(xy), PackedCell.y(xy), Math.min(radius, grid.width()));
    }
  }

  private void generate(int x, int y, int radius) {
    Generator generator = generator();
    if (generator != null) {
      generator.require(new Box(x - radius, y - radius, 0, x + radius, y + radius, 0));
    }
  }

  private @Nullable Generator generator() {
    Generator generator = population.generator;
    return generator != null && generator.space().equals(space) ? generator : null;
  }

  IllegalArgumentException cannotMove(long address, long x, long y) {
    return outside(population.describe(address) + " cannot move: ", x, y);
  }

  private IllegalArgumentException outside(String prefix, long x, long y) {
    return new IllegalArgumentException(
        "%scell (%s, %s) is not within %s, which runs from %s"
            .formatted(prefix, x, y, this, grid.box()));
  }

  /** Throws if cells have room for one, since two parts of a parallel loop could both take it. */
  void requireParallelMoves() {
    if (single) {
      throw new IllegalStateException(
          "%s cannot move an entity in %s, which has room for one in a cell; store where each wants to go, and move them after the loop"
              .formatted(Lease.describeCaller(), this));
    }
  }

  /** Whether an entity may move into a cell. It may always move to {@link GridExtent#NONE}. */
  boolean hasRoom(long cell) {
    return !single || cell == GridExtent.NONE || !occupancy().isTaken(cell);
  }

  IllegalStateException occupied(long mover, long cell) {
    long[] occupant = {mover};
    forEachMember(address -> occupant[0] = cellOf(address) == cell ? address : occupant[0]);
    return new IllegalStateException(
        "%s cannot move: cell %s of %s is occupied by %s"
            .formatted(
                population.describe(mover),
                PackedCell.cell(grid.xyOf(cell)),
                this,
                population.describe(occupant[0])));
  }

  void swap(EntityEditor editor, long one, long other) {
    long xyOfOne = xyOf(one);
    long xyOfOther = xyOf(other);
    entitiesAt(one).requireWritable(RowAddress.row(one));
    entitiesAt(other).requireWritable(RowAddress.row(other));
    editor.beginChange();
    entitiesAt(one).force(RowAddress.row(one), xyOfOther);
    entitiesAt(other).force(RowAddress.row(other), xyOfOne);
    editor.endChange();
  }

  @Override
  protected void prefetch(RowBatch batch) {
    int[] xs = batch.ints(space.x().column());
    int[] ys = batch.ints(space.y().column());
    if (!space.isUnbounded()) {
      int[] cells = new int[xs.length];
      Arrays.setAll(cells, i -> (int) Math.max(grid.cellAt(xs[i], ys[i]), 0));
      for (GridTable entities : tables) {
        batch.sink += entities == null ? 0 : entities.prefetch(cells);
      }
    }
    for (LayerCells layer : batch.layers) {
      batch.sink += layer.prefetch(xs, ys);
    }
  }

  /** An entity has left a cell for another, either of which may be none. */
  void occupy(long from, long to) {
    Occupancy known = occupancy;
    if (known != null && from != GridExtent.NONE) {
      known.remove(from);
    }
    if (known != null && to != GridExtent.NONE) {
      known.add(to);
    }
  }

  @Override
  protected void replacing(EntityTable table) {
    dropOccupancy();
    entitiesAt(RowAddress.of(table.number, 0)).dropIndexes();
  }

  @Override
  protected void landed(EntityTable table, int row) {
    long address = RowAddress.of(table.number, row);
    long cell = cellOf(address);
    if (cell == GridExtent.NONE
        || (single && (occupancy().isShared(cell) || mayBeGivenAway(cell)))) {
      entitiesAt(address).force(row, offTheGrid());
    }
  }

  private boolean mayBeGivenAway(long cell) {
    Generator generator = generator();
    return generator != null && !generator.hasGenerated(grid.x(cell), grid.y(cell));
  }

  @Override
  public void checkLoaded() {
    forEachMember(
        address -> {
          long cell = cellOf(address);
          Cell stored = PackedCell.cell(storedXyOf(address));
          if (cell == GridExtent.NONE && stored.x() != grid.unplaced()) {
            throw new IllegalStateException(
                outside(population.describe(address) + " has no place: ", stored.x(), stored.y())
                    .getMessage());
          }
          if (single && cell != GridExtent.NONE && occupancy().isShared(cell)) {
            throw new IllegalStateException(
                "%s shares cell %s of %s, which has room for one"
                    .formatted(population.describe(address), stored, this));
          }
        });
    // A loaded world is forked, which would build its own.
    dropOccupancy();
  }

  long randomEmpty(RandomStream random) {
    requireBounded("draw an empty cell from all of");
    requireWhole("draw an empty cell from all of");
    Occupancy cells = occupancy();
    if (cells.countEmpty() == 0) {
      throw new IllegalStateException(
          "%s is full: none of its %s cells is empty".formatted(this, grid.cells()));
    }
    return grid.xyOf(cells.randomEmpty(random));
  }

  IllegalStateException nothingAround(long centre, int radius) {
    return new IllegalStateException(
        "%s has no other cell within %s of %s"
            .formatted(this, radius, population.describe(centre)));
  }

  /** A uniformly drawn empty cell near a centre, packed, or {@link PackedCell#NONE}. */
  long randomEmptyAround(long centre, Neighbourhood near, RandomStream random) {
    requireUsable(centre, near.radius());
    Occupancy cells = occupancy();
    int empty = 0;
    CellsAround.Cursor first =
        new CellsAround.Cursor(grid, PackedCell.x(centre), PackedCell.y(centre), near);
    while (first.hasNext()) {
      empty += cells.isTaken(first.nextNumber()) ? 0 : 1;
    }
    int left = empty == 0 ? -1 : random.nextInt(empty);
    long cell = GridExtent.NONE;
    CellsAround.Cursor second =
        new CellsAround.Cursor(grid, PackedCell.x(centre), PackedCell.y(centre), near);
    while (left >= 0 && second.hasNext()) {
      cell = second.nextNumber();
      left -= cells.isTaken(cell) ? 0 : 1;
    }
    return grid.xyOf(cell);
  }

  /** How many others that match are in and near the cell of an entity. */
  @SuppressWarnings("ReferenceEquality") // A kind that is only equal takes the long way.
  int countAround(
      Lease lease, GridTable own, Block block, int at, Neighbourhood near, Query among) {
    if (lease.population != population) {
      throw Spaces.removedFromSpaces();
    }
    long xy = own.xyOf(block, at);
    requireUsable(xy, near.radius());
    return among == own.table.kind && lease.part == null && !population.hasNurseries()
        ? own.count(PackedCell.x(xy), PackedCell.y(xy), near) - 1
        : countOthers(own, block.firstRow + at, xy, near, among);
  }

  private int countOthers(GridTable own, int row, long xy, Neighbourhood near, Query among) {
    int count = 0;
    for (int number : tablesOf(among)) {
      GridTable entities = nonEmpty(number);
      if (entities != null) {
        count += entities.count(PackedCell.x(xy), PackedCell.y(xy), near);
        // In a parallel loop it may have moved from where it is counted.
        count -= entities == own && grid.isNear(xy, own.cellOf(row), near) ? 1 : 0;
      }
    }
    return count;
  }

  Occupancy occupancy() {
    Occupancy known = occupancy;
    return known != null ? known : buildOccupancy();
  }

  private synchronized Occupancy buildOccupancy() {
    Occupancy known = occupancy;
    if (known != null) {
      return known;
    }
    Occupancy built =
        reach == null && !space.isUnbounded()
            ? new Occupancy((int) grid.cells())
            : new Occupancy.Sparse();
    forEachMember(
        address -> {
          long cell = cellOf(address);
          if (cell != GridExtent.NONE) {
            built.add(cell);
          }
        });
    countsCells = true;
    occupancy = built;
    return built;
  }

  private void dropOccupancy() {
    occupancy = null;
    countsCells = single;
  }
}
