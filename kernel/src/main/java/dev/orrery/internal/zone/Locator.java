package dev.orrery.internal.zone;

import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;

/**
 * Finds where entities are, for one thread. One with no position of its own is where its mount is.
 */
final class Locator {
  // The last point that was found.
  double x;
  double y;

  final Column xs;
  final Column ys;

  private final SpaceDef space;
  private final boolean isGrid;
  private final double least;

  Locator(ZoneSpec spec) {
    space = spec.space();
    isGrid = spec.isGrid();
    least = !isGrid ? Double.NEGATIVE_INFINITY : space.isUnbounded() ? -SpaceDef.FAR : 0;
    xs = space.parts().get(0).column();
    ys = space.parts().get(1).column();
  }

  boolean covers(EntityTable table) {
    return table.kind.has(space);
  }

  /** Reads a position from the block of a table that it covers, and says whether there is one. */
  boolean read(Block block, int index) {
    x = isGrid ? block.ints[xs.index()][index] : block.doubles[xs.index()][index];
    y = isGrid ? block.ints[ys.index()][index] : block.doubles[ys.index()][index];
    return x >= least;
  }

  /** Reads a row's own position, and says whether it has one. */
  boolean read(EntityTable table, int row) {
    return covers(table) && read(table.rows.blockOf(row), PagedTable.indexOf(row));
  }

  /** Puts a row at the point, if its kind is in the space. No index hears of that. */
  void write(EntityTable table, int row) {
    if (covers(table) && isGrid) {
      table.rows.setInt(xs, row, (int) x);
      table.rows.setInt(ys, row, (int) y);
    } else if (covers(table)) {
      table.rows.setDouble(xs, row, x);
      table.rows.setDouble(ys, row, y);
    }
  }

  /** Reads a position from a page of each coordinate, and says whether there is one. */
  boolean read(Object pageOfXs, Object pageOfYs, int index) {
    x = isGrid ? ((int[]) pageOfXs)[index] : ((double[]) pageOfXs)[index];
    y = isGrid ? ((int[]) pageOfYs)[index] : ((double[]) pageOfYs)[index];
    return x >= least;
  }

  /**
   * Finds each entity of the space that is anywhere, and runs an action while that is the point.
   */
  void forEachPoint(Population population, Runnable action) {
    for (EntityTable table : population.occupiedTables()) {
      for (int row = 0; covers(table) && row < table.rows.size(); row++) {
        if (!table.isGap(row) && locate(population, RowAddress.of(table.number, row))) {
          action.run();
        }
      }
    }
  }

  /** Finds the entity at an address, and says whether it is anywhere. */
  boolean locate(Population population, long address) {
    for (long at = address; ; ) {
      if (read(population.tableAt(at), RowAddress.row(at))) {
        return true;
      }
      int mount = population.links.mountOf(population.linkAt(at));
      if (mount == 0) {
        return false;
      }
      at = population.links.addressOf(mount);
    }
  }
}
