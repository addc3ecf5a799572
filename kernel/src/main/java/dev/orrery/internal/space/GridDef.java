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
 * A grid as it was declared. Its methods are thin for the reason that {@link ContinuousDef} gives.
 */
public record GridDef(
    String name,
    FieldDef.OfInt x,
    FieldDef.OfInt y,
    FieldDef.OfInt width,
    FieldDef.OfInt height,
    boolean wraps,
    boolean single)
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
        false);
  }

  @Override
  public List<FieldDef> parts() {
    return List.of(x, y);
  }

  @Override
  public List<FieldDef> variables() {
    return List.of(width, height);
  }

  @Override
  public SpaceState open(Population population, EntityTable sizes) {
    return new GridState(this, population, sizes);
  }

  private GridState in(Lease lease) {
    return (GridState) Spaces.stateOf(this, lease.population);
  }

  private GridState in(DimensionView dimension) {
    return in(SpaceMembership.toRead(dimension));
  }

  private GridTable among(Lease lease, Handle handle) {
    return (GridTable) Spaces.tableOf(this, lease.population, handle.table());
  }

  private static Optional<Cell> cellIfAny(long spot) {
    return spot == PackedCell.NONE ? Optional.empty() : Optional.of(PackedCell.cell(spot));
  }

  @Override
  public GridSpace wrapping() {
    return new GridDef(name, x, y, width, height, true, single);
  }

  @Override
  public GridSpace onePerCell() {
    return new GridDef(name, x, y, width, height, wraps, true);
  }

  @Override
  public Box bounds(DimensionView dimension) {
    GridExtent grid = in(dimension).grid;
    return Box.sized(grid.width(), grid.height());
  }

  @Override
  public void resize(Dimension dimension, int newWidth, int newHeight) {
    Lease lease = SpaceMembership.toRead(dimension);
    in(lease).resize(lease.editor(SpaceMembership.WHAT), newWidth, newHeight);
  }

  @Override
  public boolean isPlaced(Entity entity) {
    Handle handle = (Handle) entity;
    return among(handle.toRead(), handle).cellOf(handle.block(), handle.index()) != GridExtent.NONE;
  }

  @Override
  public void unplace(Entity entity) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    among(lease, handle).put(lease, handle.block(), handle.index(), PackedCell.NONE);
  }

  @Override
  public Cell cellOf(Entity entity) {
    Handle handle = (Handle) entity;
    return PackedCell.cell(among(handle.toRead(), handle).spotOf(handle.block(), handle.index()));
  }

  @Override
  public Optional<Cell> cellAt(DimensionView dimension, int atX, int atY) {
    return cellIfAny(in(dimension).grid.fit(atX, atY));
  }

  @Override
  public void moveTo(Entity entity, Cell cell) {
    moveTo(entity, cell.x(), cell.y());
  }

  @Override
  public void moveTo(Entity entity, int toX, int toY) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    among(lease, handle).moveTo(lease, handle.block(), handle.index(), toX, toY);
  }

  @Override
  public void moveBy(Entity entity, int dx, int dy) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    GridTable own = among(lease, handle);
    long from = own.spotOf(handle.block(), handle.index());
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
    GridState space = in(lease);
    space.swap(lease.editor(SpaceMembership.WHAT), handle.place(), space.placeToChange(other));
  }

  @Override
  public int dx(Entity from, int toX) {
    Handle handle = (Handle) from;
    GridTable own = among(handle.toRead(), handle);
    long spot = own.spotOf(handle.block(), handle.index());
    GridExtent grid = own.space.grid;
    return grid.offset(
        PackedCell.x(spot), PackedCell.x(own.space.spotAt(toX, PackedCell.y(spot))), grid.width());
  }

  @Override
  public int dy(Entity from, int toY) {
    Handle handle = (Handle) from;
    GridTable own = among(handle.toRead(), handle);
    long spot = own.spotOf(handle.block(), handle.index());
    GridExtent grid = own.space.grid;
    return grid.offset(
        PackedCell.y(spot), PackedCell.y(own.space.spotAt(PackedCell.x(spot), toY)), grid.height());
  }

  @Override
  public boolean isEmpty(DimensionView dimension, Cell cell) {
    GridState space = in(dimension);
    return !space.occupancy().isTaken(space.grid.cellAt(space.spotAt(cell.x(), cell.y())));
  }

  @Override
  public int countEmptyCells(DimensionView dimension) {
    return in(dimension).occupancy().countEmpty();
  }

  @Override
  public Cell randomCell(DimensionView dimension, RandomStream random) {
    GridExtent grid = in(dimension).grid;
    return PackedCell.cell(grid.spotOf(random.nextInt(grid.cells())));
  }

  @Override
  public Cell randomEmptyCell(DimensionView dimension, RandomStream random) {
    return PackedCell.cell(in(dimension).randomEmpty(random));
  }

  @Override
  public Cell randomCellAround(Entity centre, Neighbourhood near, RandomStream random) {
    Handle handle = (Handle) centre;
    GridTable own = among(handle.toRead(), handle);
    long from = own.spotOf(handle.block(), handle.index());
    long spot = own.space.grid.randomAround(PackedCell.x(from), PackedCell.y(from), near, random);
    if (spot == PackedCell.NONE) {
      throw own.space.nothingAround(handle.place(), near.radius());
    }
    return PackedCell.cell(spot);
  }

  @Override
  public Optional<Cell> randomEmptyCellAround(
      Entity centre, Neighbourhood near, RandomStream random) {
    Handle handle = (Handle) centre;
    GridTable own = among(handle.toRead(), handle);
    long from = own.spotOf(handle.block(), handle.index());
    return cellIfAny(own.space.randomEmptyAround(from, near, random));
  }

  @Override
  public Iterable<Cell> cellsAround(DimensionView dimension, Cell centre, Neighbourhood near) {
    GridState space = in(dimension);
    long spot = space.spotAt(centre.x(), centre.y());
    return new CellsAround(
        space.grid, PackedCell.x(spot), PackedCell.y(spot), Objects.requireNonNull(near, "near"));
  }

  @Override
  public int countAround(Entity centre, Neighbourhood near, Query among) {
    Handle handle = (Handle) centre;
    Lease lease = handle.toRead();
    GridTable own = among(lease, handle);
    return own.space.countAround(lease, own, handle.block(), handle.index(), near, among);
  }

  @Override
  public Occupants search(DimensionView dimension, Query among) {
    Lease lease = SpaceMembership.toRead(dimension);
    return new OccupantList(new OccupantSearch(lease, in(lease), among), false);
  }

  @Override
  public String toString() {
    return name;
  }
}
