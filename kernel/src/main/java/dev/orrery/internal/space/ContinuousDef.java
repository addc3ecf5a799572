package dev.orrery.internal.space;

import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.SpaceState;
import dev.orrery.internal.entity.Spaces;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Neighbours;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A continuous space as it was declared.
 *
 * <p>A method that takes an entity passes on the handle's fields, and never the handle. Once the
 * method is inlined, the user's loop then need not allocate that handle.
 */
public record ContinuousDef(
    String name,
    List<FieldDef.OfDouble> parts,
    List<FieldDef.OfDouble> variables,
    Axis.Edges edges,
    int axes)
    implements ContinuousSpace, SpaceDef, SpaceState.Source {
  private static final List<String> COORDINATES = List.of(".x", ".y", ".z");
  private static final List<String> SIZES = List.of(".width", ".height", ".depth");
  private static final List<String> ORIGIN = List.of(".minX", ".minY", ".minZ");

  public static ContinuousSpace of(String name, double... sizes) {
    checkBounds(Names.check("space", name), sizes.length, sizes);
    return new ContinuousDef(
        name,
        IntStream.range(0, sizes.length)
            .mapToObj(axis -> FieldDef.managedDouble(name + COORDINATES.get(axis), Double.NaN))
            .toList(),
        IntStream.range(0, sizes.length)
            .mapToObj(axis -> FieldDef.managedDouble(name + SIZES.get(axis), sizes[axis]))
            .toList(),
        Axis.Edges.REFUSING,
        sizes.length);
  }

  /** Checks the values of a space's variables. */
  static void checkBounds(String name, int axes, double[] values) {
    for (int axis = 0; axis < axes; axis++) {
      double size = values[axis];
      if (!(size >= Axis.MIN_SIZE && size <= Axis.MAX_SIZE)) {
        throw new IllegalArgumentException(
            "a size of space %s is from 1e-9 to 1e15, not %s".formatted(Names.quote(name), size));
      }
      double min = values.length > axes ? values[axes + axis] : 0;
      if (!(Math.abs(min) <= Math.min(Axis.MAX_SIZE, Axis.MAX_SIZES_FROM_ZERO * size))) {
        throw new IllegalArgumentException(
            "an axis of space %s starts within 1e15 of 0, and within a million times its size of %s, not at %s"
                .formatted(Names.quote(name), size, min));
      }
    }
  }

  @Override
  public SpaceState open(Population population, EntityTable sizes) {
    return new ContinuousState(this, population, sizes);
  }

  private ContinuousState stateIn(Lease lease) {
    return (ContinuousState) Spaces.stateOf(this, lease.population);
  }

  private PointTable tableOf(Lease lease, Handle handle) {
    return (PointTable) Spaces.tableOf(this, lease.population, handle.table());
  }

  @Override
  public boolean wraps() {
    return edges == Axis.Edges.WRAPPING;
  }

  void requireAxes(int given) {
    if (axes != given) {
      throw new IllegalArgumentException(
          "space "
              + Names.quote(name)
              + (axes == 3 ? " is 3D, so it needs a z" : " is 2D, so it has no z"));
    }
  }

  @Override
  public ContinuousSpace wrapping() {
    return new ContinuousDef(name, parts, variables, Axis.Edges.WRAPPING, axes);
  }

  @Override
  public ContinuousSpace clamping() {
    return new ContinuousDef(name, parts, variables, Axis.Edges.CLAMPING, axes);
  }

  @Override
  public ContinuousSpace startingAt(double minX, double minY) {
    return withOrigin(minX, minY);
  }

  @Override
  public ContinuousSpace startingAt(double minX, double minY, double minZ) {
    return withOrigin(minX, minY, minZ);
  }

  private ContinuousSpace withOrigin(double... origin) {
    requireAxes(origin.length);
    List<FieldDef.OfDouble> all = new ArrayList<>(variables.subList(0, axes));
    DoubleStream sizes =
        all.stream().mapToDouble(size -> (double) Objects.requireNonNull(size.column().initial()));
    checkBounds(name, axes, DoubleStream.concat(sizes, DoubleStream.of(origin)).toArray());
    for (int axis = 0; axis < axes; axis++) {
      all.add(FieldDef.managedDouble(name + ORIGIN.get(axis), origin[axis] + 0.0));
    }
    return new ContinuousDef(name, parts, List.copyOf(all), edges, axes);
  }

  @Override
  public List<FieldDef.OfDouble> origin() {
    return variables.subList(axes, variables.size());
  }

  @Override
  public double minX(DimensionView dimension) {
    return stateIn(SpaceMembership.toRead(dimension)).alongX.min();
  }

  @Override
  public double minY(DimensionView dimension) {
    return stateIn(SpaceMembership.toRead(dimension)).alongY.min();
  }

  @Override
  public double minZ(DimensionView dimension) {
    requireAxes(3);
    return stateIn(SpaceMembership.toRead(dimension)).alongZ.min();
  }

  @Override
  public DoubleField x() {
    return parts.get(0);
  }

  @Override
  public DoubleField y() {
    return parts.get(1);
  }

  @Override
  public DoubleField z() {
    requireAxes(3);
    return parts.get(2);
  }

  @Override
  public double width(DimensionView dimension) {
    return stateIn(SpaceMembership.toRead(dimension)).alongX.size();
  }

  @Override
  public double height(DimensionView dimension) {
    return stateIn(SpaceMembership.toRead(dimension)).alongY.size();
  }

  @Override
  public double depth(DimensionView dimension) {
    requireAxes(3);
    return stateIn(SpaceMembership.toRead(dimension)).alongZ.size();
  }

  @Override
  public void resize(Dimension dimension, double width, double height) {
    requireAxes(2);
    setVariables(dimension, width, height);
  }

  @Override
  public void resize(Dimension dimension, double width, double height, double depth) {
    requireAxes(3);
    setVariables(dimension, width, height, depth);
  }

  @Override
  public void setBounds(
      Dimension dimension, double minX, double minY, double width, double height) {
    requireAxes(2);
    setVariables(dimension, width, height, minX, minY);
  }

  @Override
  public void setBounds(
      Dimension dimension,
      double minX,
      double minY,
      double minZ,
      double width,
      double height,
      double depth) {
    requireAxes(3);
    setVariables(dimension, width, height, depth, minX, minY, minZ);
  }

  private void setVariables(Dimension dimension, double... values) {
    if (values.length > variables.size()) {
      throw new IllegalArgumentException(
          "space %s always starts at 0; declare it with startingAt(...) to give it an origin of its own"
              .formatted(Names.quote(name)));
    }
    Lease lease = SpaceMembership.toRead(dimension);
    stateIn(lease).resize(lease.editor(SpaceMembership.WHAT), values);
  }

  @Override
  public boolean isPlaced(Entity entity) {
    Handle handle = (Handle) entity;
    return tableOf(handle.toRead(), handle).isPlaced(handle.block(), handle.index());
  }

  @Override
  public void unplace(Entity entity) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    tableOf(lease, handle)
        .put(lease, handle.block(), handle.index(), Double.NaN, Double.NaN, Double.NaN);
  }

  @Override
  public void moveTo(Entity entity, double x, double y) {
    requireAxes(2);
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    tableOf(lease, handle).moveTo(lease, handle.block(), handle.index(), x, y, 0);
  }

  @Override
  public void moveTo(Entity entity, double x, double y, double z) {
    requireAxes(3);
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    tableOf(lease, handle).moveTo(lease, handle.block(), handle.index(), x, y, z);
  }

  @Override
  public void moveBy(Entity entity, double dx, double dy) {
    requireAxes(2);
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    tableOf(lease, handle).moveBy(lease, handle.block(), handle.index(), dx, dy, 0);
  }

  @Override
  public void moveBy(Entity entity, double dx, double dy, double dz) {
    requireAxes(3);
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    tableOf(lease, handle).moveBy(lease, handle.block(), handle.index(), dx, dy, dz);
  }

  @Override
  public void moveToRandom(Entity entity, RandomStream random) {
    Handle handle = (Handle) entity;
    Lease lease = handle.toWrite();
    tableOf(lease, handle).moveToRandom(lease, handle.block(), handle.index(), random);
  }

  @Override
  public double dx(Entity from, double x) {
    return offset(from, 0, x);
  }

  @Override
  public double dy(Entity from, double y) {
    return offset(from, 1, y);
  }

  @Override
  public double dz(Entity from, double z) {
    requireAxes(3);
    return offset(from, 2, z);
  }

  private double offset(Entity from, int axis, double to) {
    Handle handle = (Handle) from;
    return tableOf(handle.toRead(), handle).offset(handle.block(), handle.index(), axis, to);
  }

  @Override
  public double distance(Entity from, Entity to) {
    Handle handle = (Handle) from;
    Lease lease = handle.toRead();
    ContinuousState space = stateIn(lease);
    if (lease.part == null) {
      return OutOfLine.between(space, handle.address(), space.addressOf(to));
    }
    // A part's own entities are in a copy of their block, so an address would not find them.
    Handle other = (Handle) to;
    PointTable others = (PointTable) space.spaceTableOf(other);
    return tableOf(lease, handle)
        .distance(handle.block(), handle.index(), others, other.block(), other.index());
  }

  @Override
  public Neighbours search(DimensionView dimension, Query among) {
    Lease lease = SpaceMembership.toRead(dimension);
    return new NeighbourSearch.Results(
        new NeighbourSearch(lease, this, stateIn(lease), among), false);
  }

  @Override
  public String toString() {
    return name;
  }
}
