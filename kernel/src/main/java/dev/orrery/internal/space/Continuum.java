package dev.orrery.internal.space;

import dev.orrery.RandomStream;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.Editor;
import dev.orrery.internal.entity.Place;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Table;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * One dimension's copy of a continuous space. An entity is placed exactly if its coordinates are
 * within it. In 2D every z is 0.
 */
final class Continuum extends Membership {
  private static final PointIndex[] NO_INDEXES = {};

  /** So few rows are searched fastest one by one. */
  private static final int FEW_ROWS = 16;

  final int axes;
  Axis alongX = Axis.FLAT;
  Axis alongY = Axis.FLAT;
  Axis alongZ = Axis.FLAT;

  private final ContinuousDef space;
  private final Table variables;
  private final Column xs;
  private final Column ys;
  private final Column zs;

  /** For each table, those that are in use: bins for each size of radius, and a tree. */
  private final AtomicReferenceArray<PointIndex[]> indexes;

  Continuum(ContinuousDef space, Population population, Table variables) {
    super(space, population);
    this.space = space;
    this.variables = variables;
    axes = space.axes();
    xs = space.parts().get(0).column();
    ys = space.parts().get(1).column();
    zs = space.parts().get(axes - 1).column();
    indexes = new AtomicReferenceArray<>(2 * population.model.kindCount());
    adopt(sizes());
  }

  private double[] sizes() {
    return space.variables().stream()
        .mapToDouble(size -> variables.rows.getDouble(size.column(), 0))
        .toArray();
  }

  private void adopt(double[] sizes) {
    alongX = Axis.of(sizes[0], space.edges());
    alongY = Axis.of(sizes[1], space.edges());
    alongZ = axes == 3 ? Axis.of(sizes[2], space.edges()) : Axis.FLAT;
    for (int table = 0; table < indexes.length(); table++) {
      indexes.set(table, NO_INDEXES);
    }
  }

  void resize(Editor editor, double... sizes) {
    ContinuousDef.checkSizes(space.name(), sizes);
    forEachMember(
        place -> {
          Table table = tableOf(place);
          int row = Place.row(place);
          double[] at = {x(table, row), y(table, row), z(table, row)};
          for (int axis = 0; axis < axes && holds(at[0], at[1], at[2]); axis++) {
            if (!Axis.of(sizes[axis], space.edges()).holds(at[axis])) {
              throw inTheWayOfResizing(place, describe(at[0], at[1], at[2]));
            }
          }
        });
    double[] before = sizes();
    editor.change(
        () -> {
          UndoLog undo = population.undo();
          if (undo != null) {
            undo.onRollback(() -> adopt(before));
          }
          for (int axis = 0; axis < axes; axis++) {
            variables.rows.setDouble(space.variables().get(axis).column(), 0, sizes[axis]);
          }
          adopt(sizes);
        });
  }

  double longestAxis() {
    return Math.max(Math.max(alongX.size(), alongY.size()), alongZ.size());
  }

  double x(Table table, int row) {
    return table.rows.getDouble(xs, row);
  }

  double y(Table table, int row) {
    return table.rows.getDouble(ys, row);
  }

  double z(Table table, int row) {
    return axes == 3 ? table.rows.getDouble(zs, row) : 0;
  }

  private boolean holds(double x, double y, double z) {
    return alongX.holds(x) && alongY.holds(y) && alongZ.holds(z);
  }

  private boolean isPlaced(Table table, int row) {
    return holds(x(table, row), y(table, row), z(table, row));
  }

  boolean isPlaced(long place) {
    return isPlaced(tableOf(place), Place.row(place));
  }

  /** The table of an entity that must have a position. */
  Table tableOfPlaced(long place) {
    Table table = tableOf(place);
    if (!isPlaced(table, Place.row(place))) {
      throw unplaced(place);
    }
    return table;
  }

  /** The shortest way from an entity to a coordinate on the axis with that number. */
  double offset(long from, int axis, double to) {
    Axis along = axis == 0 ? alongX : axis == 1 ? alongY : alongZ;
    double at =
        tableOfPlaced(from).rows.getDouble(axis == 0 ? xs : axis == 1 ? ys : zs, Place.row(from));
    double fitted = along.fit(to);
    if (Double.isNaN(fitted)) {
      throw outside("xyz".charAt(axis) + " = " + to);
    }
    return along.offset(at, fitted);
  }

  double distance(long from, long to) {
    Table one = tableOfPlaced(from);
    Table other = tableOfPlaced(to);
    return Math.sqrt(
        Sphere.square(
            alongX.offset(x(one, Place.row(from)), x(other, Place.row(to))),
            alongY.offset(y(one, Place.row(from)), y(other, Place.row(to))),
            alongZ.offset(z(one, Place.row(from)), z(other, Place.row(to)))));
  }

  void moveBy(Lease lease, long place, double dx, double dy, double dz) {
    Table table = tableOfPlaced(place);
    int row = Place.row(place);
    moveTo(lease, place, x(table, row) + dx, y(table, row) + dy, z(table, row) + dz);
  }

  void moveToRandom(Lease lease, long place, RandomStream random) {
    tableOf(place);
    double x = random.nextDouble(0, alongX.size());
    double y = random.nextDouble(0, alongY.size());
    moveTo(lease, place, x, y, axes == 3 ? random.nextDouble(0, alongZ.size()) : 0);
  }

  void moveTo(Lease lease, long place, double x, double y, double z) {
    double toX = alongX.fit(x);
    double toY = alongY.fit(y);
    double toZ = alongZ.fit(z);
    if (Double.isNaN(toX + toY + toZ)) {
      throw outside(population.describe(place) + " cannot move: " + describe(x, y, z));
    }
    put(lease, place, toX, toY, toZ);
  }

  /** Stores a point of the space, or NaNs. */
  void put(Lease lease, long place, double x, double y, double z) {
    Table table = tableOf(place);
    Editor editor = lease.editor(WHAT);
    // A slice may refuse one of the pages, so all are asked for before any is written.
    Block block = table.rows.blockOf(Place.row(place));
    block.writable(xs);
    block.writable(ys);
    block.writable(zs);
    editor.beginChange();
    write(table, Place.row(place), x, y, z);
    editor.endChange();
  }

  private void write(Table table, int row, double x, double y, double z) {
    table.rows.setDouble(xs, row, x);
    table.rows.setDouble(ys, row, y);
    if (axes == 3) {
      table.rows.setDouble(zs, row, z);
    }
    index(table, row, x, y, z);
  }

  private void index(Table table, int row, double x, double y, double z) {
    for (PointIndex each : indexes.get(table.number)) {
      if (each.hasRoomFor(row) && !each.isStale()) {
        each.put(row, x, y, z);
      } else {
        drop(table, each);
      }
    }
  }

  private void drop(Table table, PointIndex unwanted) {
    indexes.set(
        table.number,
        Arrays.stream(indexes.get(table.number))
            .filter(each -> each != unwanted)
            .toArray(PointIndex[]::new));
  }

  @Override
  protected void entered(Table table, int row) {
    if (isPlaced(table, row)) {
      index(table, row, x(table, row), y(table, row), z(table, row));
    }
  }

  @Override
  protected void leaving(Table table, int row) {
    index(table, row, Double.NaN, Double.NaN, Double.NaN);
  }

  @Override
  protected void shifted(Table table, int from, int to) {
    leaving(table, from);
    entered(table, to);
  }

  @Override
  protected void landed(Table table, int row) {
    if (!isPlaced(table, row)) {
      write(table, row, Double.NaN, Double.NaN, Double.NaN);
    }
  }

  /** Bins that suit a radius, or null if it is too small for any. */
  @Nullable Bins binsFor(Table table, double radius) {
    double longest = longestAxis();
    double wanted = table.rows.size() <= FEW_ROWS ? longest : Math.min(radius, longest);
    for (PointIndex each : indexes.get(table.number)) {
      if (each instanceof Bins bins && bins.suits(wanted)) {
        return bins;
      }
    }
    return wanted < longest / Bins.MAX_CELLS_PER_AXIS
        ? null
        : keep(table, Bins.of(this, table, wanted));
  }

  PointTree treeOf(Table table) {
    for (PointIndex each : indexes.get(table.number)) {
      if (each instanceof PointTree tree) {
        if (!tree.isWornOut()) {
          return tree;
        }
        drop(table, tree);
      }
    }
    return keep(table, PointTree.of(this, table));
  }

  /** Two readers of one snapshot may both build an index, which is harmless. */
  private synchronized <I extends PointIndex> I keep(Table table, I built) {
    PointIndex[] before = indexes.get(table.number);
    PointIndex[] after = Arrays.copyOf(before, before.length + 1);
    after[before.length] = built;
    indexes.set(table.number, after);
    return built;
  }

  int[] placedRows(Table table) {
    if (table.rows.size() > PointIndex.MAX_ROWS) {
      throw new IllegalStateException(
          "%s can search at most %s entities of one kind".formatted(this, PointIndex.MAX_ROWS));
    }
    int[] rows = new int[table.livingCount()];
    int count = 0;
    for (int row = 0; row < table.rows.size(); row++) {
      if (!table.isGap(row) && isPlaced(table, row)) {
        rows[count++] = row;
      }
    }
    return count == rows.length ? rows : Arrays.copyOf(rows, count);
  }

  @Override
  public void checkLoaded() {
    forEachMember(
        place -> {
          Table table = tableOf(place);
          int row = Place.row(place);
          if (!isPlaced(table, row) && !Double.isNaN(x(table, row))) {
            throw new IllegalStateException(
                outside(
                        population.describe(place)
                            + " at "
                            + describe(x(table, row), y(table, row), z(table, row)))
                    .getMessage());
          }
        });
  }

  String describe(double x, double y, double z) {
    return "(" + x + ", " + y + (axes == 3 ? ", " + z : "") + ")";
  }

  IllegalArgumentException outside(String what) {
    return new IllegalArgumentException(
        "%s is not within %s, which runs from 0 to %s"
            .formatted(what, this, describe(alongX.size(), alongY.size(), alongZ.size())));
  }
}
