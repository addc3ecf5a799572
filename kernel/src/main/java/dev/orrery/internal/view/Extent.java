package dev.orrery.internal.view;

import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.state.Contents;
import java.util.ArrayList;
import java.util.List;

/** Where one dimension's copy of a space begins and ends now, and what is around a point of it. */
final class Extent {
  private final SpaceDef space;
  final boolean isGrid;

  // For each axis.
  final Column[] columns;
  final double[] origins;
  private final double[] lengths;

  Extent(SpaceDef space, Contents contents) {
    this.space = space;
    columns = space.parts().stream().map(FieldDef::column).toArray(Column[]::new);
    isGrid = columns[0].arrayType() == ArrayType.INT;
    origins = new double[columns.length];
    lengths = new double[columns.length];
    for (int axis = 0; axis < columns.length; axis++) {
      origins[axis] = space.isUnbounded() ? -SpaceDef.FAR : contents.originOf(space, axis);
      lengths[axis] = space.isUnbounded() ? 2.0 * SpaceDef.FAR : contents.lengthOf(space, axis);
    }
  }

  /** The areas around an entity, within another. They are none if it has no position. */
  List<Area> around(Population population, long address, double radius, Area limit) {
    for (long at = address; ; ) {
      EntityTable table = population.tableAt(at);
      int row = RowAddress.row(at);
      if (table.kind.has(space) && coordinate(table, row, 0) >= origins[0]) {
        return around(table, row, isGrid ? Math.floor(radius) : radius, limit);
      }
      int mount = population.links.mountOf(population.linkAt(at));
      if (mount == 0) {
        return List.of();
      }
      at = population.links.addressOf(mount);
    }
  }

  private List<Area> around(EntityTable table, int row, double radius, Area limit) {
    double[] xs = spans(0, coordinate(table, row, 0), radius);
    double[] ys = spans(1, coordinate(table, row, 1), radius);
    double[] zs =
        columns.length > 2
            ? spans(2, coordinate(table, row, 2), radius)
            : new double[] {limit.minZ(), limit.maxZ()};
    List<Area> areas = new ArrayList<>(1);
    for (int z = 0; z < zs.length; z += 2) {
      double minZ = Math.max(zs[z], limit.minZ());
      double maxZ = Math.min(zs[z + 1], limit.maxZ());
      for (int y = 0; y < ys.length; y += 2) {
        for (int x = 0; x < xs.length; x += 2) {
          areas.add(new Area(xs[x], ys[y], minZ, xs[x + 1], ys[y + 1], maxZ));
        }
      }
    }
    return areas;
  }

  private double coordinate(EntityTable table, int row, int axis) {
    return isGrid
        ? table.rows.getInt(columns[axis], row)
        : table.rows.getDouble(columns[axis], row);
  }

  /** The two ends of each stretch of an axis that is near a centre. */
  private double[] spans(int axis, double centre, double radius) {
    double low = centre - radius;
    double high = centre + radius;
    double length = lengths[axis];
    double first = origins[axis];
    double last = Math.nextDown(first + length);
    if (!space.wraps() || (low >= first && high <= last)) {
      return new double[] {low, high};
    } else if (high - low >= length) {
      return new double[] {first, last};
    }
    return low < first
        ? new double[] {first, high, low + length, last}
        : new double[] {first, high - length, low, last};
  }
}
