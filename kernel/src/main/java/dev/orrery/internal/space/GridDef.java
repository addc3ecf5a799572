package dev.orrery.internal.space;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.entity.SpaceState;
import dev.orrery.internal.entity.Spaces;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.space.Cell;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A grid as it was declared. A method that takes an entity passes on the handle's fields, and never
 * the handle, so that the user's loop need not allocate it.
 */
public record GridDef(
    String name,
    FieldDef.OfInt x,
    FieldDef.OfInt y,
    FieldDef.OfInt width,
    FieldDef.OfInt height,
    boolean wraps,
    boolean hasOnePerCell,
    boolean isUnbounded)
    implements GridSpace, SpaceDef, SpaceState.Source {
  public static GridSpace of(String name, int width, int height) {
    GridExtent.checked(Names.check("space", name), width, height, false);
    return new GridDef(
        name,
        FieldDef.managedInt(name + ".x", -1),
        FieldDef.managedInt(name + ".y", -1),
        FieldDef.managedInt(name + ".width", width),
        FieldDef.managedInt(name + ".height", height),
        false,
        false,
        false);
  }

  public static GridSpace unbounded(String name) {
    GridExtent grid = GridExtent.UNBOUNDED;
    return new GridDef(
        Names.check("space", name),
        FieldDef.managedInt(name + ".x", grid.unplaced()),
        FieldDef.managedInt(name + ".y", grid.unplaced()),
        FieldDef.managedInt(name + ".width", grid.width()),
        FieldDef.managedInt(name + ".height", grid.height()),
        false,
        false,
        true);
  }

  @Override
  public List<FieldDef> parts() {
    return List.of(x, y);
  }

  @Override
  public List<FieldDef> variables() {
    return isUnbounded ? List.of() : List.of(width, height);
  }

  @Override
  public SpaceState open(Population population, EntityTable sizes) {
    return new GridState(this, population, sizes);
  }

  private GridState stateIn(Lease lease) {
    return (GridState) Spaces.stateOf(this, lease.population);
  }

  private GridState stateIn(DimensionView dimension) {
    return stateIn(SpaceMembership.toRead(dimension));
  }

  private GridTable tableOf(Lease lease, Handle handle) {
    return (GridTable) Spaces.tableOf(this, lease.population, handle.table());
  }

  private static Optional<Cell> cellIfAny(long xy) {
    return xy == PackedCell.NONE ? Optional.empty() : Optional.of(PackedCell.cell(xy));
  }

  @Override
  public GridSpace wrapping() {
    if (isUnbounded) {
      throw new IllegalArgumentException(
          "space " + Names.quote(name) + " is unbounded, so it has no edges to join");
    }
    return new GridDef(name, x, y, width, height, true, hasOnePerCell, false);
  }

  @Override
  public GridSpace onePerCell() {
    return new GridDef(name, x, y, width, height, wraps, true, isUnbounded);
  }

  @Override
  public Box bounds(DimensionView dimension) {
    return stateIn(dimension).grid.box();
  }

  @Override
  public Box zone(DimensionView dimension) {
    Reach reach = stateIn(dimension).reach;
    return reach == null
        ? bounds(dimension)
        : reach.ownCells().overlap(bounds(dimension)).orElseThrow();
  }

  @Override
  public void resize(Dimension dimension, int newWidth, int newHeight) {
    Lease lease = SpaceMembership.toRead(dimension);
    stateIn(lease).resize(lease.editor(SpaceMembership.WHAT), newWidth, newHeight);
  }

  @Override
  public boolean isPlaced(Entity entity) {
    Handle handle = (Handle) entity;
    return tableOf(handle.toRead(), handle).cellOf(handle.block(), handle.index())
        != GridExtent.NONE;
  }

  @Override
  public void unplace(Entity entity) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    GridTable own = tableOf(lease, handle);
    own.put(lease, handle.block(), handle.index(), own.space.offTheGrid());
  }

  @Override
  public Cell cellOf(Entity entity) {
    Handle handle = (Handle) entity;
    return PackedCell.cell(tableOf(handle.toRead(), handle).xyOf(handle.block(), handle.index()));
  }

  @Override
  public Optional<Cell> cellAt(DimensionView dimension, int atX, int atY) {
    return cellIfAny(stateIn(dimension).grid.fit(atX, atY));
  }

  @Override
  public void moveTo(Entity entity, Cell cell) {
    moveTo(entity, cell.x(), cell.y());
  }

  @Override
  public void moveTo(Entity entity, int toX, int toY) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    tableOf(lease, handle).moveTo(lease, handle.block(), handle.index(), toX, toY);
  }

  @Override
  public void moveBy(Entity entity, int dx, int dy) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    GridTable own = tableOf(lease, handle);
    long from = own.xyOf(handle.block(), handle.index());
    own.moveTo(
        lease,
        handle.block(),
        handle.index(),
        (long) PackedCell.x(from) + dx,
        (long) PackedCell.y(from) + dy);
  }

  @Override
  public void swap(Entity one, Entity other) {
    Handle handle = (Handle) one;
    Lease lease = handle.toWrite();
    GridState space = stateIn(lease);
    space.swap(lease.editor(SpaceMembership.WHAT), handle.address(), space.addressToChange(other));
  }

  @Override
  public int dx(Entity from, int toX) {
    Handle handle = (Handle) from;
    GridTable own = tableOf(handle.toRead(), handle);
    long xy = own.xyOf(handle.block(), handle.index());
    GridExtent grid = own.grid;
    return grid.offset(
        PackedCell.x(xy), PackedCell.x(own.space.xyAt(toX, PackedCell.y(xy))), grid.width());
  }

  @Override
  public int dy(Entity from, int toY) {
    Handle handle = (Handle) from;
    GridTable own = tableOf(handle.toRead(), handle);
    long xy = own.xyOf(handle.block(), handle.index());
    GridExtent grid = own.grid;
    return grid.offset(
        PackedCell.y(xy), PackedCell.y(own.space.xyAt(PackedCell.x(xy), toY)), grid.height());
  }

  @Override
  public boolean isEmpty(DimensionView dimension, Cell cell) {
    GridState space = stateIn(dimension);
    long xy = space.xyAt(cell.x(), cell.y());
    space.requireUsable(xy, 0);
    return !space.occupancy().isTaken(space.grid.cellAt(xy));
  }

  @Override
  public int countEmptyCells(DimensionView dimension) {
    GridState space = stateIn(dimension);
    space.requireBounded("count the empty cells of");
    space.requireWhole("count the empty cells of");
    return space.occupancy().countEmpty();
  }

  @Override
  public Cell randomCell(DimensionView dimension, RandomStream random) {
    GridState space = stateIn(dimension);
    space.requireBounded("draw a cell from all of");
    return PackedCell.cell(space.grid.xyOf(random.nextInt((int) space.grid.cells())));
  }

  @Override
  public Cell randomEmptyCell(DimensionView dimension, RandomStream random) {
    return PackedCell.cell(stateIn(dimension).randomEmpty(random));
  }

  @Override
  public Cell randomCellAround(Entity centre, Neighbourhood near, RandomStream random) {
    Handle handle = (Handle) centre;
    GridTable own = tableOf(handle.toRead(), handle);
    long from = own.xyOf(handle.block(), handle.index());
    long xy = own.grid.randomAround(PackedCell.x(from), PackedCell.y(from), near, random);
    if (xy == PackedCell.NONE) {
      throw own.space.nothingAround(handle.address(), near.radius());
    }
    return PackedCell.cell(xy);
  }

  @Override
  public Optional<Cell> randomEmptyCellAround(
      Entity centre, Neighbourhood near, RandomStream random) {
    Handle handle = (Handle) centre;
    GridTable own = tableOf(handle.toRead(), handle);
    long from = own.xyOf(handle.block(), handle.index());
    return cellIfAny(own.space.randomEmptyAround(from, near, random));
  }

  @Override
  public Iterable<Cell> cellsAround(DimensionView dimension, Cell centre, Neighbourhood near) {
    GridState space = stateIn(dimension);
    long xy = space.xyAt(centre.x(), centre.y());
    return new CellsAround(
        space.grid, PackedCell.x(xy), PackedCell.y(xy), Objects.requireNonNull(near, "near"));
  }

  @Override
  public int countAround(Entity centre, Neighbourhood near, Query among) {
    Handle handle = (Handle) centre;
    Lease lease = handle.toRead();
    GridTable own = tableOf(lease, handle);
    return own.space.countAround(lease, own, handle.block(), handle.index(), near, among);
  }

  @Override
  public Occupants search(DimensionView dimension, Query among) {
    Lease lease = SpaceMembership.toRead(dimension);
    return new OccupantSearch.Results(new OccupantSearch(lease, stateIn(lease), among), false);
  }

  @Override
  public String toString() {
    return name;
  }
}
