package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.page.Block;
import dev.orrery.space.Neighbours;
import java.util.Arrays;

/** Searches a continuous space. */
final class NeighbourSearch extends Search {
  /** The length of each result's entry in {@link #offsets}: x, y and z. */
  static final int STRIDE = 3;

  private final ContinuousDef def;
  private final ContinuousState space;
  private final int[] tables;
  private final SearchSphere sphere = new SearchSphere();

  /** The offsets of each result from the centre. In 2D every z stays 0. */
  double[] offsets = new double[STRIDE * addresses.length];

  private long[] scratch = {};

  /** Keeps the compiler from dropping reads that are made only to fill the cache. */
  long sink;

  /** How many nodes and points its searches for the nearest have tested. */
  long tests;

  private final NearestHeap heap = new NearestHeap();
  final PointTree.Visitor collector = (row, square) -> offer(row, row, square);
  private final PointTree.Visitor nearestVisitor = new NearestVisitor();

  /** The index in {@link #tables} of the table that is being searched. */
  private int tableIndex;

  /** The address of the entity that the search leaves out. */
  long excluded;

  private int mostWanted;
  private double wantedRadius;

  NeighbourSearch(Lease lease, ContinuousDef def, ContinuousState space, Query among) {
    super(lease);
    this.def = def;
    this.space = space;
    tables = space.tablesOf(among);
  }

  /** Centres the sphere, and returns the address that the search leaves out. */
  long centreOn(Handle centre) {
    checkUse();
    PointTable own = (PointTable) space.spaceTableOf(centre);
    Block block = centre.block();
    int at = centre.index();
    sphere.x = own.requirePlaced(block, at).x(block, at);
    sphere.y = own.y(block, at);
    sphere.z = own.z(block, at);
    return centre.address();
  }

  long centreOn(int axes, double x, double y, double z) {
    checkUse();
    def.requireAxes(axes);
    sphere.x = space.alongX.fit(x);
    sphere.y = space.alongY.fit(y);
    sphere.z = space.alongZ.fit(z);
    if (Double.isNaN(sphere.x + sphere.y + sphere.z)) {
      throw space.outside(space.describe(x, y, z));
    }
    return RowAddress.NOWHERE;
  }

  Neighbours findWithin(long except, double radius) {
    if (!(radius >= 0)) {
      throw new IllegalArgumentException("a radius in " + space + " is at least 0, not " + radius);
    }
    space.requireInReach(sphere.x, sphere.y, radius, "a search");
    excluded = except;
    wantedRadius = radius;
    OutOfLine.accept(NeighbourSearch::gather, this);
    return new Results(this, true);
  }

  Neighbours findNearest(long except, int count) {
    if (count < 0) {
      throw new IllegalArgumentException("cannot find the nearest " + count + " in " + space);
    }
    excluded = except;
    mostWanted = count;
    OutOfLine.accept(NeighbourSearch::gatherNearest, this);
    return new Results(this, true);
  }

  private void gatherNearest() {
    restart();
    int wanted = (int) Math.min(mostWanted, countCandidates());
    if (wanted > 0) {
      heap.restart(wanted);
      sphere.shrinkTo(Double.MAX_VALUE, Double.MAX_VALUE);
      for (tableIndex = 0; tableIndex < tables.length; tableIndex++) {
        PointTable entities = space.nonEmpty(tables[tableIndex]);
        if (entities != null) {
          tests += entities.tree().search(sphere, nearestVisitor);
        }
      }
      for (int i = 0, found = heap.sort(); i < found; i++) {
        long rank = heap.rank(i);
        measure(
            space.entitiesAt(RowAddress.of(tables[RowAddress.table(rank)], 0)),
            RowAddress.row(rank));
      }
    }
    finish();
    if (space.reach != null && mostWanted > 0) {
      requireNearestInReach(space.reach);
    }
  }

  /** What a window holds are the nearest of all only if nothing outside it could be nearer. */
  private void requireNearestInReach(Reach reach) {
    double furthest = size < mostWanted ? Double.POSITIVE_INFINITY : distanceOf(size - 1);
    if (furthest > reach.limit()) {
      size = 0;
      throw new IllegalStateException(
          "fewer than %s entities are within the reach of the zones, which is %s; raise it in zones(...), or search with within(...)"
              .formatted(mostWanted, ZoneSpec.text(reach.limit())));
    }
    reach.require(sphere.x, sphere.y, furthest, "a search");
  }

  private double distanceOf(int index) {
    int at = STRIDE * index;
    return Math.sqrt(SearchSphere.square(offsets[at], offsets[at + 1], offsets[at + 2]));
  }

  private long countCandidates() {
    long count = 0;
    for (int number : tables) {
      EntityTable table = lease.population.tableNumbered(number);
      count += table == null ? 0 : table.livingCount();
    }
    return count;
  }

  private final class NearestVisitor implements PointTree.Visitor {
    @Override
    public void visit(int row, double square) {
      if (RowAddress.of(tables[tableIndex], row) != excluded) {
        heap.offer(RowAddress.of(tableIndex, row), square, sphere);
      }
    }

    @Override
    public boolean wants(int row, double square) {
      return heap.wants(RowAddress.of(tableIndex, row), square);
    }
  }

  private void gather() {
    restart();
    sphere.setRadius(wantedRadius);
    for (int number : tables) {
      PointTable entities = space.nonEmpty(number);
      if (entities != null) {
        entities.indexFor(sphere.radius, lease.part != null).gather(sphere, this);
      }
    }
    finish();
  }

  /** The array of results, grown to have room for that many more. */
  long[] withRoomFor(int more) {
    if (addresses.length - size < more) {
      addresses =
          Arrays.copyOf(
              addresses,
              Math.max(Math.addExact(size, more), addresses.length + (addresses.length >> 1)));
      offsets = Arrays.copyOf(offsets, Math.multiplyExact(STRIDE, addresses.length));
    }
    return addresses;
  }

  long[] scratch(int length) {
    scratch = scratch.length < length ? new long[length] : scratch;
    return scratch;
  }

  /** Writes a result at an index. It returns 1, or 0 if the entity is the excluded one. */
  private int write(int index, long address, double dx, double dy, double dz) {
    addresses[index] = address;
    offsets[STRIDE * index] = dx;
    offsets[STRIDE * index + 1] = dy;
    offsets[STRIDE * index + 2] = dz;
    long differs = address ^ excluded;
    return (int) ((differs | -differs) >>> (Long.SIZE - 1));
  }

  /** Adds a row and its slot in the index as a candidate, if it is within the radius. */
  void offer(int row, int slot, double square) {
    withRoomFor(1)[size] = (long) row << Integer.SIZE | slot;
    size += sphere.holds(square);
  }

  /** Turns the candidates after {@code from} into results, in row order and with no duplicates. */
  void accept(int from, PointIndex index) {
    putInOrder(from, RowAddress.NOWHERE);
    int end = size;
    size = from;
    for (int i = from; i < end; i++) {
      int at = index.axes * (int) addresses[i];
      size +=
          write(
              size,
              RowAddress.of(index.table.number, (int) (addresses[i] >>> Integer.SIZE)),
              index.axisX.offset(sphere.x, index.points[at]),
              index.axisY.offset(sphere.y, index.points[at + 1]),
              index.axes == 3 ? index.axisZ.offset(sphere.z, index.points[at + 2]) : 0);
    }
  }

  /** Adds an entity to the results, with its offsets. */
  private void measure(PointTable entities, int row) {
    withRoomFor(1);
    size +=
        write(
            size,
            RowAddress.of(entities.table.number, row),
            space.alongX.offset(sphere.x, entities.x(row)),
            space.alongY.offset(sphere.y, entities.y(row)),
            space.alongZ.offset(sphere.z, entities.z(row)));
  }

  /** The user's searcher of a continuous space, or one of its results. */
  static final class Results extends ResultList implements Neighbours {
    final NeighbourSearch search;

    Results(NeighbourSearch search, boolean isResult) {
      super(search, isResult);
      this.search = search;
    }

    @Override
    public Neighbours within(Entity centre, double radius) {
      return search.findWithin(search.centreOn((Handle) centre), radius);
    }

    @Override
    public Neighbours within(double x, double y, double radius) {
      return search.findWithin(search.centreOn(2, x, y, 0), radius);
    }

    @Override
    public Neighbours within(double x, double y, double z, double radius) {
      return search.findWithin(search.centreOn(3, x, y, z), radius);
    }

    @Override
    public Neighbours nearest(Entity centre, int count) {
      return search.findNearest(search.centreOn((Handle) centre), count);
    }

    @Override
    public Neighbours nearest(double x, double y, int count) {
      return search.findNearest(search.centreOn(2, x, y, 0), count);
    }

    @Override
    public Neighbours nearest(double x, double y, double z, int count) {
      return search.findNearest(search.centreOn(3, x, y, z), count);
    }

    @Override
    public double dx(int index) {
      return search.offsets[STRIDE * checked(index)];
    }

    @Override
    public double dy(int index) {
      return search.offsets[STRIDE * checked(index) + 1];
    }

    @Override
    public double dz(int index) {
      return search.offsets[STRIDE * checked(index) + 2];
    }

    @Override
    public double distance(int index) {
      return search.distanceOf(checked(index));
    }
  }
}
