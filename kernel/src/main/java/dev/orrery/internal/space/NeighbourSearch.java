package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.internal.access.Found;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Sorter;
import dev.orrery.internal.entity.Place;
import dev.orrery.internal.entity.Table;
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
  private long[] distanceKeys = {};

  NeighbourSearch(Lease lease, ContinuousDef def, Continuum space, Query among) {
    super(lease);
    this.def = def;
    this.space = space;
    tables = space.tablesOf(among);
  }

  @Override
  public Neighbours within(Entity centre, double radius) {
    checkUse();
    return findWithin(aimAt(space.placeOf(centre)), radius);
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
    checkUse();
    return findNearest(aimAt(space.placeOf(centre)), count);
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
  private long aimAt(long place) {
    Table table = space.tableOfPlaced(place);
    sphere.x = space.x(table, Place.row(place));
    sphere.y = space.y(table, Place.row(place));
    sphere.z = space.z(table, Place.row(place));
    return place;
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
    gather(except, radius);
    measure();
    return this;
  }

  /** Doubles a radius until enough are within it. The next search starts nearer to that radius. */
  private Neighbours findNearest(long except, int count) {
    if (count < 0) {
      throw new IllegalArgumentException("cannot find the nearest " + count + " in " + space);
    }
    double everywhere = 2 * space.longestAxis();
    long candidates = countCandidates();
    int exponent = space.nearestExponent;
    if (exponent == Integer.MAX_VALUE) {
      exponent = Math.getExponent(everywhere * Math.sqrt((count + 1.0) / (candidates + 1)) / 2);
    }
    double first = count + 1L >= candidates ? everywhere : Math.scalb(1.0, exponent);
    double radius = first;
    gather(except, radius);
    while (size < count && radius < everywhere) {
      radius *= 2;
      gather(except, radius);
    }
    keepNearest(count);
    double farthest = size == 0 ? 0 : distance(size - 1);
    if (radius > first) {
      space.nearestExponent = exponent + 1;
    } else if (count + 1L < candidates) {
      space.nearestExponent = farthest > 0 && farthest < radius / 4 ? exponent - 1 : exponent;
    }
    return this;
  }

  private long countCandidates() {
    long count = 0;
    for (int number : tables) {
      Table table = lease.population.tableNumbered(number);
      count += table == null ? 0 : table.livingCount();
    }
    return count;
  }

  private void keepNearest(int count) {
    measure();
    if (distanceKeys.length < size) {
      distanceKeys = new long[places.length];
    }
    for (int i = 0; i < size; i++) {
      distanceKeys[i] = Sorter.keyOf(distance(i));
    }
    sorter.sort(distanceKeys, places, 0, size);
    size = Math.min(size, count);
    measure();
  }

  private void gather(long except, double radius) {
    restart();
    sphere.setRadius(radius);
    for (int number : tables) {
      Table table = lease.population.tableNumbered(number);
      if (table != null && table.livingCount() > 0) {
        int from = size;
        space.gather(table, sphere, this);
        putInOrder(from, except);
      }
    }
  }

  private void measure() {
    if (offsets.length < STRIDE * (long) size) {
      offsets = new double[Math.multiplyExact(STRIDE, places.length)];
    }
    for (int i = 0; i < size; i++) {
      Table table = lease.population.tableAt(places[i]);
      int row = Place.row(places[i]);
      offsets[STRIDE * i] = space.alongX.offset(sphere.x, space.x(table, row));
      offsets[STRIDE * i + 1] = space.alongY.offset(sphere.y, space.y(table, row));
      offsets[STRIDE * i + 2] = space.alongZ.offset(sphere.z, space.z(table, row));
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
