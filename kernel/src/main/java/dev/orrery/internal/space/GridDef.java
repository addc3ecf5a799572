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
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.SpaceState;
import dev.orrery.internal.entity.Spaces;
import dev.orrery.internal.entity.Table;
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
    Extent.checked(Names.check("space", name), width, height, false);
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
  public SpaceState open(Population population, Table sizes) {
    return new Lattice(this, population, sizes);
  }

  private Lattice in(Lease lease) {
    return (Lattice) Spaces.stateOf(this, lease.population);
  }

  private Lattice in(DimensionView dimension) {
    return in(Membership.toRead(dimension));
  }

  private static Cell cell(Lattice space, int number) {
    return new Cell(space.grid.x(number), space.grid.y(number));
  }

  private static Optional<Cell> cellIfAny(Lattice space, int number) {
    return number == Extent.NONE ? Optional.empty() : Optional.of(cell(space, number));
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
    Extent grid = in(dimension).grid;
    return Box.sized(grid.width(), grid.height());
  }

  @Override
  public void resize(Dimension dimension, int newWidth, int newHeight) {
    Lease lease = Membership.toRead(dimension);
    in(lease).resize(lease.editor(Membership.WHAT), newWidth, newHeight);
  }

  @Override
  public boolean isPlaced(Entity entity) {
    Handle handle = (Handle) entity;
    return in(handle.toRead()).isPlaced(handle.place());
  }

  @Override
  public void unplace(Entity entity) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    in(lease).unplace(lease, handle.place());
  }

  @Override
  public Cell cellOf(Entity entity) {
    Handle handle = (Handle) entity;
    in(handle.toRead()).cellOf(handle.place());
    return new Cell(handle.get(x), handle.get(y));
  }

  @Override
  public Optional<Cell> cellAt(DimensionView dimension, int atX, int atY) {
    Lattice space = in(dimension);
    return cellIfAny(space, space.grid.fit(atX, atY));
  }

  @Override
  public void moveTo(Entity entity, Cell cell) {
    moveTo(entity, cell.x(), cell.y());
  }

  @Override
  public void moveTo(Entity entity, int toX, int toY) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    in(lease).moveTo(lease, handle.place(), toX, toY);
  }

  @Override
  public void moveBy(Entity entity, int dx, int dy) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    in(lease).moveBy(lease, handle.place(), dx, dy);
  }

  @Override
  public void swap(Entity one, Entity other) {
    Handle handle = (Handle) one;
    Lease lease = handle.toWrite();
    Lattice space = in(lease);
    space.swap(lease, handle.place(), space.placeToChange(other));
  }

  @Override
  public int dx(Entity from, int toX) {
    Handle handle = (Handle) from;
    return in(handle.toRead()).dx(handle.place(), toX);
  }

  @Override
  public int dy(Entity from, int toY) {
    Handle handle = (Handle) from;
    return in(handle.toRead()).dy(handle.place(), toY);
  }

  @Override
  public boolean isEmpty(DimensionView dimension, Cell cell) {
    Lattice space = in(dimension);
    return !space.occupancy().isTaken(space.cellAt(cell.x(), cell.y()));
  }

  @Override
  public int countEmptyCells(DimensionView dimension) {
    return in(dimension).occupancy().countEmpty();
  }

  @Override
  public Cell randomCell(DimensionView dimension, RandomStream random) {
    Lattice space = in(dimension);
    return cell(space, random.nextInt(space.grid.cells()));
  }

  @Override
  public Cell randomEmptyCell(DimensionView dimension, RandomStream random) {
    Lattice space = in(dimension);
    return cell(space, space.randomEmpty(random));
  }

  @Override
  public Cell randomCellAround(Entity centre, Neighbourhood near, RandomStream random) {
    Handle handle = (Handle) centre;
    Lattice space = in(handle.toRead());
    return cell(space, space.randomAround(handle.place(), near, random));
  }

  @Override
  public Optional<Cell> randomEmptyCellAround(
      Entity centre, Neighbourhood near, RandomStream random) {
    Handle handle = (Handle) centre;
    Lattice space = in(handle.toRead());
    return cellIfAny(space, space.randomEmptyAround(handle.place(), near, random));
  }

  @Override
  public Iterable<Cell> cellsAround(DimensionView dimension, Cell centre, Neighbourhood near) {
    Lattice space = in(dimension);
    int number = space.cellAt(centre.x(), centre.y());
    return new CellsAround(
        space.grid,
        space.grid.x(number),
        space.grid.y(number),
        Objects.requireNonNull(near, "near"));
  }

  @Override
  public int countAround(Entity centre, Neighbourhood near, Query among) {
    Handle handle = (Handle) centre;
    return in(handle.toRead()).countAround(handle.place(), near, among);
  }

  @Override
  public Occupants search(DimensionView dimension, Query among) {
    Lease lease = Membership.toRead(dimension);
    return new OccupantSearch(lease, in(lease), among);
  }

  @Override
  public String toString() {
    return name;
  }
}
