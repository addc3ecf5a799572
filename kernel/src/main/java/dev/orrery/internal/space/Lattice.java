package dev.orrery.internal.space;

import dev.orrery.Box;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.Editor;
import dev.orrery.internal.entity.Place;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Table;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.space.Cell;
import dev.orrery.space.Neighbourhood;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** One dimension's copy of a grid. An entity is placed exactly if its coordinates are within it. */
final class Lattice extends Membership {
  Extent grid;

  private final GridDef space;
  private final Table variables;
  private final Column xs;
  private final Column ys;
  private final AtomicReferenceArray<@Nullable CellIndex> indexes;
  private volatile @Nullable Occupancy occupancy;

  Lattice(GridDef space, Population population, Table variables) {
    super(space, population);
    this.space = space;
    this.variables = variables;
    xs = space.x().column();
    ys = space.y().column();
    indexes = new AtomicReferenceArray<>(2 * population.model.kindCount());
    grid =
        Extent.checked(
            space.name(),
            variables.rows.getInt(space.width().column(), 0),
            variables.rows.getInt(space.height().column(), 0),
            space.wraps());
  }

  void resize(Editor editor, int width, int height) {
    Extent before = grid;
    Extent after = Extent.checked(space.name(), width, height, space.wraps());
    forEachMember(
        place -> {
          if (isPlaced(place) && after.cellAt(x(place), y(place)) == Extent.NONE) {
            throw inTheWayOfResizing(place, new Cell(x(place), y(place)).toString());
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

  private void adopt(Extent size) {
    grid = size;
    occupancy = null;
    for (int table = 0; table < indexes.length(); table++) {
      indexes.set(table, null);
    }
  }

  int x(long place) {
    return population.tableAt(place).rows.getInt(xs, Place.row(place));
  }

  int y(long place) {
    return population.tableAt(place).rows.getInt(ys, Place.row(place));
  }

  private int cellOf(Table table, int row) {
    return grid.cellAt(table.rows.getInt(xs, row), table.rows.getInt(ys, row));
  }

  boolean isPlaced(long place) {
    return cellOf(tableOf(place), Place.row(place)) != Extent.NONE;
  }

  /** The cell of an entity that must be in one. */
  int cellOf(long place) {
    int cell = cellOf(tableOf(place), Place.row(place));
    if (cell == Extent.NONE) {
      throw unplaced(place);
    }
    return cell;
  }

  /** The cell at a user's coordinates. */
  int cellAt(long x, long y) {
    int cell = grid.fit(x, y);
    if (cell == Extent.NONE) {
      throw outside("", x, y);
    }
    return cell;
  }

  private IllegalArgumentException outside(String prefix, long x, long y) {
    return new IllegalArgumentException(
        "%scell (%s, %s) is not within %s, which runs from %s"
            .formatted(prefix, x, y, this, Box.sized(grid.width(), grid.height())));
  }

  int dx(long from, int x) {
    return grid.offset(grid.x(cellOf(from)), grid.x(cellAt(x, y(from))), grid.width());
  }

  int dy(long from, int y) {
    return grid.offset(grid.y(cellOf(from)), grid.y(cellAt(x(from), y)), grid.height());
  }

  void moveBy(Lease lease, long place, int dx, int dy) {
    cellOf(place);
    moveTo(lease, place, (long) x(place) + dx, (long) y(place) + dy);
  }

  void moveTo(Lease lease, long place, long x, long y) {
    int cell = grid.fit(x, y);
    if (cell == Extent.NONE) {
      throw outside(population.describe(place) + " cannot move: ", x, y);
    }
    Table table = writable(place);
    if (space.single() && occupancy().isTaken(cell) && cellOf(table, Place.row(place)) != cell) {
      throw occupied(place, cell);
    }
    Editor editor = lease.editor(WHAT);
    editor.beginChange();
    write(table, Place.row(place), cell);
    editor.endChange();
  }

  private IllegalStateException occupied(long mover, int cell) {
    long[] occupant = {mover};
    forEachMember(
        place -> occupant[0] = isPlaced(place) && cellOf(place) == cell ? place : occupant[0]);
    return new IllegalStateException(
        "%s cannot move: cell %s of %s is occupied by %s"
            .formatted(
                population.describe(mover),
                new Cell(grid.x(cell), grid.y(cell)),
                this,
                population.describe(occupant[0])));
  }

  void unplace(Lease lease, long place) {
    Table table = writable(place);
    lease.editor(WHAT).change(() -> write(table, Place.row(place), Extent.NONE));
  }

  void swap(Lease lease, long one, long other) {
    int cellOfOne = cellOf(one);
    int cellOfOther = cellOf(other);
    Table tableOfOne = writable(one);
    Table tableOfOther = writable(other);
    Editor editor = lease.editor(WHAT);
    editor.beginChange();
    write(tableOfOne, Place.row(one), cellOfOther);
    write(tableOfOther, Place.row(other), cellOfOne);
    editor.endChange();
  }

  /** A slice may refuse one of the pages, so both are asked for before either is written. */
  private Table writable(long place) {
    Table table = tableOf(place);
    Block block = table.rows.blockOf(Place.row(place));
    block.writable(xs);
    block.writable(ys);
    return table;
  }

  private void write(Table table, int row, int cell) {
    occupy(cellOf(table, row), cell);
    table.rows.setInt(xs, row, cell == Extent.NONE ? -1 : grid.x(cell));
    table.rows.setInt(ys, row, cell == Extent.NONE ? -1 : grid.y(cell));
    index(table, row, cell);
  }

  private void occupy(int from, int to) {
    Occupancy known = occupancy;
    if (known != null && from != Extent.NONE) {
      known.remove(from);
    }
    if (known != null && to != Extent.NONE) {
      known.add(to);
    }
  }

  private void index(Table table, int row, int cell) {
    CellIndex index = indexes.get(table.number);
    if (index != null && index.hasRoomFor(row)) {
      index.put(row, cell);
    } else if (index != null) {
      indexes.set(table.number, null);
    }
  }

  @Override
  protected void entered(Table table, int row) {
    int cell = cellOf(table, row);
    occupy(Extent.NONE, cell);
    index(table, row, cell);
  }

  @Override
  protected void leaving(Table table, int row) {
    occupy(cellOf(table, row), Extent.NONE);
    index(table, row, Extent.NONE);
  }

  @Override
  protected void shifted(Table table, int from, int to) {
    index(table, from, Extent.NONE);
    index(table, to, cellOf(table, to));
  }

  @Override
  protected void landed(Table table, int row) {
    int cell = cellOf(table, row);
    if (cell == Extent.NONE || (space.single() && occupancy().isCrowded(cell))) {
      write(table, row, Extent.NONE);
    }
  }

  @Override
  public void checkLoaded() {
    forEachMember(
        place -> {
          if (!isPlaced(place) && x(place) != -1) {
            throw new IllegalStateException(
                outside(population.describe(place) + " has no place: ", x(place), y(place))
                    .getMessage());
          }
          if (space.single() && isPlaced(place) && occupancy().isCrowded(cellOf(place))) {
            throw new IllegalStateException(
                "%s shares cell %s of %s, which has room for one"
                    .formatted(population.describe(place), new Cell(x(place), y(place)), this));
          }
        });
    // A loaded world is forked, which would build its own.
    occupancy = null;
  }

  int randomEmpty(RandomStream random) {
    Occupancy cells = occupancy();
    if (cells.countEmpty() == 0) {
      throw new IllegalStateException(
          "%s is full: none of its %s cells is empty".formatted(this, grid.cells()));
    }
    return cells.randomEmpty(random);
  }

  int randomAround(long centre, Neighbourhood near, RandomStream random) {
    cellOf(centre);
    int cell = grid.randomAround(x(centre), y(centre), near, random);
    if (cell == Extent.NONE) {
      throw new IllegalStateException(
          "%s has no other cell within %s of %s"
              .formatted(this, near.radius(), population.describe(centre)));
    }
    return cell;
  }

  /** A uniformly drawn empty cell near an entity, or none. */
  int randomEmptyAround(long centre, Neighbourhood near, RandomStream random) {
    cellOf(centre);
    Occupancy cells = occupancy();
    int empty = 0;
    CellsAround.Walk first = new CellsAround.Walk(grid, x(centre), y(centre), near);
    while (first.hasNext()) {
      empty += cells.isTaken(first.nextNumber()) ? 0 : 1;
    }
    int left = empty == 0 ? -1 : random.nextInt(empty);
    int cell = Extent.NONE;
    CellsAround.Walk second = new CellsAround.Walk(grid, x(centre), y(centre), near);
    while (left >= 0 && second.hasNext()) {
      cell = second.nextNumber();
      left -= cells.isTaken(cell) ? 0 : 1;
    }
    return cell;
  }

  int countAround(long centre, Neighbourhood near, Query among) {
    cellOf(centre);
    int count = 0;
    for (int number : tablesOf(among)) {
      Table table = population.tableNumbered(number);
      if (table != null && table.livingCount() > 0) {
        count += indexOf(table).gather(table, x(centre), y(centre), near, null);
        count -= number == Place.table(centre) ? 1 : 0;
      }
    }
    return count;
  }

  CellIndex indexOf(Table table) {
    CellIndex index = indexes.get(table.number);
    return index != null ? index : buildIndex(table);
  }

  private synchronized CellIndex buildIndex(Table table) {
    CellIndex index = indexes.get(table.number);
    if (index == null) {
      index = new CellIndex(table.rows.size(), grid);
      for (int row = 0; row < table.rows.size(); row++) {
        index.put(row, table.isGap(row) ? Extent.NONE : cellOf(table, row));
      }
      indexes.set(table.number, index);
    }
    return index;
  }

  Occupancy occupancy() {
    Occupancy known = occupancy;
    return known != null ? known : buildOccupancy();
  }

  /** Two readers of one snapshot may both build it, which is harmless. */
  private Occupancy buildOccupancy() {
    Occupancy built = new Occupancy(grid.cells());
    forEachMember(
        place -> {
          if (isPlaced(place)) {
            built.add(cellOf(place));
          }
        });
    occupancy = built;
    return built;
  }
}
