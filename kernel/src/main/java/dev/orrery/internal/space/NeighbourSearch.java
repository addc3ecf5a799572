package dev.orrery.internal.space;

import dev.orrery.Query;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.SearchResult;
import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.page.Block;
import dev.orrery.space.Neighbours;
import java.util.Arrays;

/** Searches a continuous space. */
final class NeighbourSearch extends SearchResult {
  /** What is kept of each entity found: its offsets along x, y and z. */
  static final int STRIDE = 3;

  private final ContinuousDef def;
  private final ContinuousState space;
  private final int[] tables;
  private final SearchSphere sphere = new SearchSphere();
  private double[] offsets = new double[STRIDE * places.length];
  private long[] scratch = {};

  /** Keeps the compiler from dropping reads that are made only to fill the cache. */
  long sink;

  /** How many nodes and points its searches for the nearest have tested. */
  long tests;

  private final NearestHeap shortlist = new NearestHeap();
  final PointTree.Visitor collector = (row, square) -> offer(row, row, square);
  private final PointTree.Visitor ranker = new Ranker();

  /** Which of the tables is being searched, and the place that the search leaves out. */
  private int turn;

  private long leftOut;
  private int mostWanted;
  private double wantedRadius;

  NeighbourSearch(Lease lease, ContinuousDef def, ContinuousState space, Query among) {
    super(lease);
    this.def = def;
    this.space = space;
    tables = space.tablesOf(among);
  }

  /** Centres the sphere, and returns the place that the search leaves out. */
  long aimAt(Handle centre) {
    checkUse();
    PointTable own = (PointTable) space.among(centre);
    Block block = centre.block();
    int at = centre.index();
    sphere.x = own.placing(block, at).x(block, at);
    sphere.y = own.y(block, at);
    sphere.z = own.z(block, at);
    return centre.place();
  }

  long aimAt(int axes, double x, double y, double z) {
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
    leftOut = except;
    wantedRadius = radius;
    OutOfLine.accept(NeighbourSearch::gather, this);
    return new NeighbourList(this, true);
  }

  Neighbours findNearest(long except, int count) {
    if (count < 0) {
      throw new IllegalArgumentException("cannot find the nearest " + count + " in " + space);
    }
    leftOut = except;
    mostWanted = count;
    OutOfLine.accept(NeighbourSearch::gatherNearest, this);
    return new NeighbourList(this, true);
  }

  private void gatherNearest() {
    restart();
    int wanted = (int) Math.min(mostWanted, countCandidates());
    if (wanted > 0) {
      shortlist.restart(wanted);
      sphere.shrinkTo(Double.MAX_VALUE, Double.MAX_VALUE);
      for (turn = 0; turn < tables.length; turn++) {
        PointTable entities = space.living(tables[turn]);
        if (entities != null) {
          tests += entities.tree().search(sphere, ranker);
        }
      }
      for (int i = 0, found = shortlist.sort(); i < found; i++) {
        long rank = shortlist.rank(i);
        measure(
            space.entitiesAt(RowAddress.of(tables[RowAddress.table(rank)], 0)),
            RowAddress.row(rank));
      }
    }
  }

  private long countCandidates() {
    long count = 0;
    for (int number : tables) {
      EntityTable table = lease.population.tableNumbered(number);
      count += table == null ? 0 : table.livingCount();
    }
    return count;
  }

  private final class Ranker implements PointTree.Visitor {
    @Override
    public void visit(int row, double square) {
      if (RowAddress.of(tables[turn], row) != leftOut) {
        shortlist.offer(RowAddress.of(turn, row), square, sphere);
      }
    }

    @Override
    public boolean wants(int row, double square) {
      return shortlist.wants(RowAddress.of(turn, row), square);
    }
  }

  private void gather() {
    restart();
    sphere.setRadius(wantedRadius);
    for (int number : tables) {
      PointTable entities = space.living(number);
      if (entities != null) {
        entities.indexFor(sphere.radius, lease.part != null).gather(sphere, this);
      }
    }
  }

  // From here to measure(), the methods are for the index that is gathering.

  int count() {
    return size;
  }

  void endAt(int count) {
    size = count;
  }

  /** The list, with room for that many more. */
  long[] withRoomFor(int more) {
    if (places.length - size < more) {
      places =
          Arrays.copyOf(
              places, Math.max(Math.addExact(size, more), places.length + (places.length >> 1)));
      offsets = Arrays.copyOf(offsets, Math.multiplyExact(STRIDE, places.length));
    }
    return places;
  }

  long[] scratch(int length) {
    scratch = scratch.length < length ? new long[length] : scratch;
    return scratch;
  }

  /** Those of the list. In 2D every z stays 0. */
  double[] offsets() {
    return offsets;
  }

  long leftOut() {
    return leftOut;
  }

  /** Fills an entry of the list, and gives 1, or 0 if the search leaves that entity out. */
  private int write(int index, long place, double dx, double dy, double dz) {
    places[index] = place;
    offsets[STRIDE * index] = dx;
    offsets[STRIDE * index + 1] = dy;
    offsets[STRIDE * index + 2] = dz;
    long differs = place ^ leftOut;
    return (int) ((differs | -differs) >>> (Long.SIZE - 1));
  }

  /** Notes a row and its slot in the index, if it is within the radius. */
  void offer(int row, int slot, double square) {
    withRoomFor(1)[size] = (long) row << Integer.SIZE | slot;
    size += sphere.holds(square);
  }

  /** Turns what an index has offered into entries, in order and each once. */
  void settle(int from, PointIndex index) {
    putInOrder(from, RowAddress.NOWHERE);
    int end = size;
    size = from;
    for (int i = from; i < end; i++) {
      int at = index.axes * (int) places[i];
      size +=
          write(
              size,
              RowAddress.of(index.table.number, (int) (places[i] >>> Integer.SIZE)),
              index.axisX.offset(sphere.x, index.points[at]),
              index.axisY.offset(sphere.y, index.points[at + 1]),
              index.axes == 3 ? index.axisZ.offset(sphere.z, index.points[at + 2]) : 0);
    }
  }

  /** Adds an entity to the list. */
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

  double offset(int index, int axis) {
    return offsets[STRIDE * index + axis];
  }

  double distance(int index) {
    int at = STRIDE * index;
    return Math.sqrt(SearchSphere.square(offsets[at], offsets[at + 1], offsets[at + 2]));
  }
}
