package dev.orrery.internal.space;

import dev.orrery.RandomStream;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.RowBatch;
import dev.orrery.internal.entity.SpaceTable;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The positions and indexes of one table in a continuous space. An entity is placed exactly if its
 * coordinates are inside, and in 2D every z is 0. Methods take it as a block and an index there, as
 * its handle has them.
 *
 * <p>The lock is for the threads that read a snapshot or run a parallel loop, any of which may be
 * first to need an index.
 */
final class PointTable extends SpaceTable {
  /** Up to this many rows are searched fastest one by one. */
  private static final int FEW_ROWS = 16;

  final ContinuousState space;
  private final boolean hasZ;
  private final Column xs;
  private final Column ys;
  private final Column zs;
  private Indexes indexes = Indexes.NONE;

  interface PointVisitor {
    void visit(int row, double x, double y, double z);
  }

  /**
   * The indexes in use: one for each size of radius, and a tree. A record's final field publishes
   * them safely to other readers.
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Indexes(PointIndex[] all) {
    static final Indexes NONE = new Indexes(new PointIndex[0]);

    Indexes with(PointIndex added) {
      PointIndex[] more = Arrays.copyOf(all, all.length + 1);
      more[all.length] = added;
      return new Indexes(more);
    }

    Indexes without(PointIndex unwanted) {
      return new Indexes(
          Arrays.stream(all).filter(each -> each != unwanted).toArray(PointIndex[]::new));
    }

    @Nullable PointIndex suiting(double radius) {
      for (PointIndex each : all) {
        if (each.suits(radius)) {
          return each;
        }
      }
      return null;
    }

    @Nullable PointTree tree() {
      for (PointIndex each : all) {
        if (each instanceof PointTree tree) {
          return tree;
        }
      }
      return null;
    }
  }

  PointTable(ContinuousState space, ContinuousDef def, EntityTable table) {
    super(def, table);
    this.space = space;
    hasZ = def.axes() == 3;
    xs = def.parts().get(0).column();
    ys = def.parts().get(1).column();
    zs = def.parts().get(def.axes() - 1).column();
  }

  double x(Block block, int at) {
    return block.doubles[xs.index()][at];
  }

  double y(Block block, int at) {
    return block.doubles[ys.index()][at];
  }

  double z(Block block, int at) {
    return hasZ ? block.doubles[zs.index()][at] : 0;
  }

  double x(int row) {
    return x(table.rows.blockOf(row), PagedTable.indexOf(row));
  }

  double y(int row) {
    return y(table.rows.blockOf(row), PagedTable.indexOf(row));
  }

  double z(int row) {
    return z(table.rows.blockOf(row), PagedTable.indexOf(row));
  }

  boolean isPlaced(Block block, int at) {
    return space.alongX.holds(x(block, at))
        && space.alongY.holds(y(block, at))
        && (!hasZ || space.alongZ.holds(z(block, at)));
  }

  boolean isWithin(int row) {
    return isPlaced(table.rows.blockOf(row), PagedTable.indexOf(row));
  }

  /** Throws unless an entity has coordinates. Only in a migration can they be outside. */
  PointTable requirePlaced(Block block, int at) {
    if (Double.isNaN(x(block, at) + z(block, at))) {
      throw space.unplaced(table, block.firstRow + at);
    }
    return this;
  }

  /** The shortest way from an entity to a coordinate on the axis with that number. */
  double offset(Block block, int at, int axis, double to) {
    requirePlaced(block, at);
    Axis along = axis == 0 ? space.alongX : axis == 1 ? space.alongY : space.alongZ;
    double fitted = along.fit(to);
    if (Double.isNaN(fitted)) {
      throw space.outside("xyz".charAt(axis) + " = " + to);
    }
    return along.offset(axis == 0 ? x(block, at) : axis == 1 ? y(block, at) : z(block, at), fitted);
  }

  double distance(Block block, int at, PointTable others, Block otherBlock, int otherAt) {
    requirePlaced(block, at);
    others.requirePlaced(otherBlock, otherAt);
    return Math.sqrt(
        SearchSphere.square(
            space.alongX.offset(x(block, at), others.x(otherBlock, otherAt)),
            space.alongY.offset(y(block, at), others.y(otherBlock, otherAt)),
            space.alongZ.offset(z(block, at), others.z(otherBlock, otherAt))));
  }

  void moveBy(Lease lease, Block block, int at, double dx, double dy, double dz) {
    requirePlaced(block, at);
    moveTo(lease, block, at, x(block, at) + dx, y(block, at) + dy, z(block, at) + dz);
  }

  void moveToRandom(Lease lease, Block block, int at, RandomStream random) {
    // A slice may refuse a page, and a move that throws must not have drawn.
    block.writableDoubles(xs);
    block.writableDoubles(ys);
    block.writableDoubles(zs);
    double x = draw(space.alongX, random);
    double y = draw(space.alongY, random);
    moveTo(lease, block, at, x, y, hasZ ? draw(space.alongZ, random) : 0);
  }

  private static double draw(Axis axis, RandomStream random) {
    return random.nextDouble(axis.min(), axis.max());
  }

  void moveTo(Lease lease, Block block, int at, double x, double y, double z) {
    double toX = space.alongX.fit(x);
    double toY = space.alongY.fit(y);
    double toZ = hasZ ? space.alongZ.fit(z) : 0;
    if (Double.isNaN(toX + toY + toZ)) {
      throw space.cannotMove(RowAddress.of(table.number, block.firstRow + at), x, y, z);
    }
    space.requireInReach(toX, toY, 0, "a move to");
    put(lease, block, at, toX, toY, toZ);
  }

  /** Stores a point of the space, or NaNs. */
  void put(Lease lease, Block block, int at, double x, double y, double z) {
    // A slice may refuse one of the pages, so all are asked for before anything is changed.
    double[] pageOfX = block.writableDoubles(xs);
    double[] pageOfY = block.writableDoubles(ys);
    double[] pageOfZ = hasZ ? block.writableDoubles(zs) : pageOfY;
    if (lease.part == null && indexes.all.length > 0) {
      EntityEditor editor = lease.editor(SpaceMembership.WHAT);
      editor.beginChange();
      index(block.firstRow + at, x, y, z);
      editor.endChange();
    }
    pageOfX[at] = x;
    pageOfZ[at] = z;
    pageOfY[at] = y;
  }

  /** Unplaces a traveller that has landed outside. It is in no index. */
  void landed(int row) {
    if (!isWithin(row)) {
      for (Column column : List.of(xs, ys, zs)) {
        table.rows.setDouble(column, row, Double.NaN);
      }
    }
  }

  private void index(int row, double x, double y, double z) {
    for (PointIndex each : indexes.all) {
      if (each.takes(row)) {
        each.put(row, x, y, z);
      } else {
        indexes = indexes.without(each);
      }
    }
  }

  @Override
  protected void entered(int row) {
    if (indexes.all.length > 0 && isWithin(row)) {
      index(row, x(row), y(row), z(row));
    }
  }

  @Override
  protected void leaving(int row) {
    index(row, Double.NaN, Double.NaN, Double.NaN);
  }

  @Override
  protected void shifted(int from, int to) {
    leaving(from);
    entered(to);
  }

  /** Prefetches what searches like the recent ones would read around a batch's points. */
  void prefetch(RowBatch batch, double[] allX, double[] allY, double[] allZ) {
    for (PointIndex each : indexes.all) {
      if (each.takeUse()) {
        each.prefetch(batch, allX, allY, allZ);
      }
    }
  }

  void dropIndexes() {
    indexes = Indexes.NONE;
  }

  /** An index that suits a radius. With {@code noMoves}, nothing will move while it is in use. */
  PointIndex indexFor(double radius, boolean noMoves) {
    double longest = space.longestAxis;
    double wanted = table.rows.size() <= FEW_ROWS || radius > longest ? longest : radius;
    PointIndex known = indexes.suiting(wanted);
    if (known != null) {
      return known;
    }
    return wanted < longest / AxisCells.MAX_CELLS ? tree() : buildFor(wanted, noMoves);
  }

  private synchronized PointIndex buildFor(double radius, boolean noMoves) {
    PointIndex index = indexes.suiting(radius);
    if (index != null) {
      return index;
    }
    space.requireSearchable(table);
    if (AxisBitsets.fit(this, radius)) {
      index = new AxisBitsets(this, radius);
    } else if (noMoves && Buckets.isDense(table.rows.size(), CellBins.cellsFor(space, radius))) {
      index = new CellBins.Sorted(this, radius);
    } else {
      index = new CellBins.Chained(this, radius);
    }
    indexes = indexes.with(index);
    return index;
  }

  PointTree tree() {
    PointTree known = indexes.tree();
    return known != null && !known.needsRebuild() ? known : buildTree();
  }

  private synchronized PointTree buildTree() {
    PointTree before = indexes.tree();
    if (before != null && !before.needsRebuild()) {
      return before;
    }
    space.requireSearchable(table);
    PointTree tree = new PointTree(this);
    indexes = (before == null ? indexes : indexes.without(before)).with(tree);
    return tree;
  }

  void forEachPlaced(PointVisitor visitor) {
    int rows = table.rows.size();
    for (int first = 0; first < rows; first += PagedTable.PAGE_ROWS) {
      Block block = table.rows.blockOf(first);
      for (int at = 0, end = table.rows.rowsIn(block); at < end; at++) {
        if (!table.isGap(first + at) && isPlaced(block, at)) {
          visitor.visit(first + at, x(block, at), y(block, at), z(block, at));
        }
      }
    }
  }
}
