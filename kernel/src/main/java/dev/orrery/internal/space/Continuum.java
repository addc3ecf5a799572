package dev.orrery.internal.space;

import dev.orrery.RandomStream;
import dev.orrery.internal.access.Found;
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
  private static final Bins[] NO_BINS = {};

  /** So few rows are searched fastest one by one. */
  private static final int FEW_ROWS = 16;

  final int axes;
  Axis alongX = Axis.FLAT;
  Axis alongY = Axis.FLAT;
  Axis alongZ = Axis.FLAT;

  /** Where a search for the nearest starts, as a power of two. It changes only what that costs. */
  int nearestExponent = Integer.MAX_VALUE;

  private final ContinuousDef space;
  private final Table variables;
  private final Column xs;
  private final Column ys;
  private final Column zs;

  /** For each table, bins for each size of radius that is in use. */
  private final AtomicReferenceArray<Bins[]> bins;

  Continuum(ContinuousDef space, Population population, Table variables) {
    super(space, population);
    this.space = space;
    this.variables = variables;
    axes = space.axes();
    xs = space.parts().get(0).column();
    ys = space.parts().get(1).column();
    zs = space.parts().get(axes - 1).column();
    bins = new AtomicReferenceArray<>(2 * population.model.kindCount());
    adopt(sizes());
  }

  private double[] sizes() {
    return space.variables().stream()
        .mapToDouble(size -> variables.rows.getDouble(size.column(), 0))
        .toArray();
  }

  private void adopt(double[] sizes) {
    alongX = Axis.of(sizes[0], space.wraps());
    alongY = Axis.of(sizes[1], space.wraps());
    alongZ = axes == 3 ? Axis.of(sizes[2], space.wraps()) : Axis.FLAT;
    nearestExponent = Integer.MAX_VALUE;
    for (int table = 0; table < bins.length(); table++) {
      bins.set(table, NO_BINS);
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
            if (!Axis.of(sizes[axis], space.wraps()).holds(at[axis])) {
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
    for (Bins each : bins.get(table.number)) {
      if (each.hasRoomFor(row) && !each.isStale()) {
        each.put(row, x, y, z);
      } else {
        drop(table, each);
      }
    }
  }

  private void drop(Table table, Bins unwanted) {
    bins.set(
        table.number,
        Arrays.stream(bins.get(table.number))
            .filter(each -> each != unwanted)
            .toArray(Bins[]::new));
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

  /** Finds each row of a table within a sphere, in no order and perhaps more than once. */
  void gather(Table table, Sphere sphere, Found found) {
    double longest = longestAxis();
    double reach = Math.min(sphere.radius, longest);
    double wanted =
        table.rows.size() <= FEW_ROWS
            ? longest
            : Math.max(reach, longest / Bins.MAX_CELLS_PER_AXIS);
    Bins suitable = existing(table, wanted);
    (suitable != null ? suitable : build(table, wanted)).gather(table, sphere, reach, found);
  }

  private @Nullable Bins existing(Table table, double radius) {
    for (Bins each : bins.get(table.number)) {
      if (each.suits(radius)) {
        return each;
      }
    }
    return null;
  }

  private synchronized Bins build(Table table, double radius) {
    Bins built = existing(table, radius);
    if (built == null) {
      if (table.rows.size() > Bins.MAX_ROWS) {
        throw new IllegalStateException(
            "%s can search at most %s entities of one kind".formatted(this, Bins.MAX_ROWS));
      }
      built = Bins.of(this, table.rows.size(), radius);
      for (int row = 0; row < table.rows.size(); row++) {
        if (!table.isGap(row) && isPlaced(table, row)) {
          built.put(row, x(table, row), y(table, row), z(table, row));
        }
      }
      Bins[] before = bins.get(table.number);
      Bins[] after = Arrays.copyOf(before, before.length + 1);
      after[before.length] = built;
      bins.set(table.number, after);
    }
    return built;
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
