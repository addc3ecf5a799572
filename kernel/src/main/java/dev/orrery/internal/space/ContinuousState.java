package dev.orrery.internal.space;

import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.RowBatch;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.Arrays;
import java.util.Objects;

/** One dimension's copy of a continuous space: its bounds, and each table's {@link PointTable}. */
final class ContinuousState extends SpaceMembership<PointTable> implements OutOfLine.Measure {
  final int axes;
  Axis alongX = Axis.FLAT;
  Axis alongY = Axis.FLAT;
  Axis alongZ = Axis.FLAT;
  double longestAxis;

  private final ContinuousDef space;
  private final EntityTable variables;

  ContinuousState(ContinuousDef space, Population population, EntityTable variables) {
    super(space, population, PointTable[]::new);
    this.space = space;
    this.variables = variables;
    axes = space.axes();
    adopt(stored());
  }

  @Override
  PointTable newTable(EntityTable table) {
    return new PointTable(this, space, table);
  }

  /** The distance between two entities. */
  @Override
  public double between(long one, long other) {
    Block block = tableOf(one).rows.blockOf(RowAddress.row(one));
    Block otherBlock = tableOf(other).rows.blockOf(RowAddress.row(other));
    return entitiesAt(one)
        .distance(
            block,
            PagedTable.indexOf(RowAddress.row(one)),
            entitiesAt(other),
            otherBlock,
            PagedTable.indexOf(RowAddress.row(other)));
  }

  /** The values of the space's variables. */
  private double[] stored() {
    return space.variables().stream()
        .mapToDouble(each -> variables.rows.getDouble(each.column(), 0))
        .toArray();
  }

  private Axis axisOf(double[] values, int axis) {
    return Axis.of(values.length > axes ? values[axes + axis] : 0, values[axis], space.edges());
  }

  private void adopt(double[] values) {
    alongX = axisOf(values, 0);
    alongY = axisOf(values, 1);
    alongZ = axes == 3 ? axisOf(values, 2) : Axis.FLAT;
    longestAxis = Math.max(Math.max(alongX.size(), alongY.size()), alongZ.size());
    Arrays.stream(tables).filter(Objects::nonNull).forEach(PointTable::dropIndexes);
  }

  /** Sets the sizes, and the origin if its coordinates follow them. */
  void resize(EntityEditor editor, double... given) {
    requireWhole("resize");
    double[] before = stored();
    double[] after = before.clone();
    System.arraycopy(given, 0, after, 0, given.length);
    ContinuousDef.checkBounds(space.name(), axes, after);
    forEachMember(
        address -> {
          PointTable entities = entitiesAt(address);
          int row = RowAddress.row(address);
          double[] at = {entities.x(row), entities.y(row), entities.z(row)};
          for (int axis = 0; axis < axes && entities.isWithin(row); axis++) {
            if (!axisOf(after, axis).holds(at[axis])) {
              throw blocksResize(address, describe(at[0], at[1], at[2]));
            }
          }
        });
    editor.change(
        () -> {
          UndoLog undo = population.undo();
          if (undo != null) {
            undo.onRollback(() -> adopt(before));
          }
          for (int i = 0; i < given.length; i++) {
            variables.rows.setDouble(space.variables().get(i).column(), 0, given[i] + 0.0);
          }
          adopt(after);
        });
  }

  @Override
  protected void prefetch(RowBatch batch) {
    double[] xs = batch.doubles(space.parts().get(0).column());
    double[] ys = batch.doubles(space.parts().get(1).column());
    double[] zs = axes == 3 ? batch.doubles(space.parts().get(2).column()) : new double[xs.length];
    for (PointTable entities : tables) {
      if (entities != null) {
        entities.prefetch(batch, xs, ys, zs);
      }
    }
  }

  @Override
  protected void replacing(EntityTable table) {
    entitiesAt(RowAddress.of(table.number, 0)).dropIndexes();
  }

  @Override
  protected void landed(EntityTable table, int row) {
    entitiesAt(RowAddress.of(table.number, row)).landed(row);
  }

  @Override
  public void checkLoaded() {
    forEachMember(
        address -> {
          PointTable entities = entitiesAt(address);
          int row = RowAddress.row(address);
          if (!entities.isWithin(row) && !Double.isNaN(entities.x(row))) {
            String at = describe(entities.x(row), entities.y(row), entities.z(row));
            throw new IllegalStateException(
                outside(population.describe(address) + " at " + at).getMessage());
          }
        });
  }

  IllegalArgumentException cannotMove(long address, double x, double y, double z) {
    return outside(population.describe(address) + " cannot move: " + describe(x, y, z));
  }

  String describe(double x, double y, double z) {
    return "(" + x + ", " + y + (axes == 3 ? ", " + z : "") + ")";
  }

  IllegalArgumentException outside(String what) {
    String start =
        space.origin().isEmpty() ? "0" : describe(alongX.min(), alongY.min(), alongZ.min());
    return new IllegalArgumentException(
        "%s is not within %s, which runs from %s to %s"
            .formatted(what, this, start, describe(alongX.max(), alongY.max(), alongZ.max())));
  }
}
