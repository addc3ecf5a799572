package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.internal.access.Found;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.entity.Place;
import dev.orrery.internal.entity.Table;
import dev.orrery.internal.page.Block;
import dev.orrery.space.Neighbours;

/** Searches a continuous space. */
final class NeighbourSearch extends Found implements Neighbours {
  /** What is kept of each entity found: its offsets along x, y and z. */
  private static final int STRIDE = 3;

  private final ContinuousDef def;
  private final Continuum space;
  private final int[] tables;
  private final Sphere sphere = new Sphere();
  private double[] offsets = {};
  private final Shortlist shortlist = new Shortlist();
  private final PointTree.Visitor collector = this::collect;
  private final PointTree.Visitor ranker = this::rank;

  /** Which of the tables is being searched, and the place that the search leaves out. */
  private int turn;

  private long leftOut;
  private int mostWanted;

  NeighbourSearch(Lease lease, ContinuousDef def, Continuum space, Query among) {
    super(lease);
    this.def = def;
    this.space = space;
    tables = space.tablesOf(among);
  }

  @Override
  public Neighbours within(Entity centre, double radius) {
    return findWithin(aimAt((Handle) centre), radius);
  }

  @Override
  public Neighbours within(double x, double y, double radius) {
    return findWithin(aimAt(2, x, y, 0), radius);
  }

  @Override
  public Neighbours within(double x, double y, double z, double radius) {
    return findWithin(aimAt(3, x, y, z), radius);
  }

  @Override
  public Neighbours nearest(Entity centre, int count) {
    return findNearest(aimAt((Handle) centre), count);
  }

  @Override
  public Neighbours nearest(double x, double y, int count) {
    return findNearest(aimAt(2, x, y, 0), count);
  }

  @Override
  public Neighbours nearest(double x, double y, double z, int count) {
    return findNearest(aimAt(3, x, y, z), count);
  }

  /** Centres the sphere, and returns the place that the search leaves out. */
  private long aimAt(Handle centre) {
    checkUse();
    PointTable own = (PointTable) space.among(centre);
    Block block = centre.block();
    int at = centre.index();
    sphere.x = own.placing(block, at).x(block, at);
    sphere.y = own.y(block, at);
    sphere.z = own.z(block, at);
    return centre.place();
  }

  private long aimAt(int axes, double x, double y, double z) {
    checkUse();
    def.requireAxes(axes);
    sphere.x = space.alongX.fit(x);
    sphere.y = space.alongY.fit(y);
    sphere.z = space.alongZ.fit(z);
    if (Double.isNaN(sphere.x + sphere.y + sphere.z)) {
      throw space.outside(space.describe(x, y, z));
    }
    return Place.NOWHERE;
  }

  private Neighbours findWithin(long except, double radius) {
    if (!(radius >= 0)) {
      throw new IllegalArgumentException("a radius in " + space + " is at least 0, not " + radius);
    }
    leftOut = except;
    sphere.setRadius(radius);
    OutOfLine.accept(NeighbourSearch::gather, this);
    return this;
  }

  private Neighbours findNearest(long except, int count) {
    if (count < 0) {
      throw new IllegalArgumentException("cannot find the nearest " + count + " in " + space);
    }
    leftOut = except;
    mostWanted = count;
    OutOfLine.accept(NeighbourSearch::gatherNearest, this);
    return this;
  }

  private void gatherNearest() {
    restart();
    int wanted = (int) Math.min(mostWanted, countCandidates());
    if (wanted > 0) {
      shortlist.restart(wanted);
      sphere.shrinkTo(Double.MAX_VALUE);
      for (turn = 0; turn < tables.length; turn++) {
        PointTable entities = space.living(tables[turn]);
        if (entities != null) {
          entities.tree().search(sphere, ranker);
        }
      }
      for (int i = 0, found = shortlist.sort(); i < found; i++) {
        found(tables[Place.table(shortlist.rank(i))], Place.row(shortlist.rank(i)));
      }
    }
    measure();
  }

  private long countCandidates() {
    long count = 0;
    for (int number : tables) {
      Table table = lease.population.tableNumbered(number);
      count += table == null ? 0 : table.livingCount();
    }
    return count;
  }

  private void rank(int row, double square) {
    if (Place.of(tables[turn], row) != leftOut) {
      shortlist.offer(Place.of(turn, row), square, sphere);
    }
  }

  private void gather() {
    restart();
    for (turn = 0; turn < tables.length; turn++) {
      PointTable entities = space.living(tables[turn]);
      if (entities != null) {
        int from = size;
        Bins bins = entities.binsFor(sphere.radius);
        if (bins != null) {
          bins.gather(entities.table, sphere, this);
        } else {
          entities.tree().search(sphere, collector);
        }
        putInOrder(from, leftOut);
      }
    }
    measure();
  }

  @SuppressWarnings("UnusedVariable") // Whatever is visited is within the radius.
  private void collect(int row, double square) {
    found(tables[turn], row);
  }

  private void measure() {
    if (offsets.length < STRIDE * (long) size) {
      offsets = new double[Math.multiplyExact(STRIDE, places.length)];
    }
    for (int i = 0; i < size; i++) {
      PointTable entities = space.entitiesAt(places[i]);
      int row = Place.row(places[i]);
      offsets[STRIDE * i] = space.alongX.offset(sphere.x, entities.x(row));
      offsets[STRIDE * i + 1] = space.alongY.offset(sphere.y, entities.y(row));
      offsets[STRIDE * i + 2] = space.alongZ.offset(sphere.z, entities.z(row));
    }
  }

  @Override
  public double dx(int index) {
    return offsets[STRIDE * checked(index)];
  }

  @Override
  public double dy(int index) {
    return offsets[STRIDE * checked(index) + 1];
  }

  @Override
  public double dz(int index) {
    return offsets[STRIDE * checked(index) + 2];
  }

  @Override
  public double distance(int index) {
    int at = STRIDE * checked(index);
    return Math.sqrt(Sphere.square(offsets[at], offsets[at + 1], offsets[at + 2]));
  }
}
