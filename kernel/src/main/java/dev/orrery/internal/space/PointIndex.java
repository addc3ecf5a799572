package dev.orrery.internal.space;

import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowBatch;

/** The points of one table, laid out for some sort of search. No result depends on which. */
abstract class PointIndex {
  final int axes;
  final Axis axisX;
  final Axis axisY;
  final Axis axisZ;
  final EntityTable table;

  /** How many rows it has room for. */
  final int capacity;

  /** The coordinates in each slot, side by side. Unless a subclass says so, a slot is a row. */
  final double[] points;

  /** How often it has been updated since it was last searched. */
  private int idleUpdates;

  private boolean wasSearched;

  PointIndex(PointTable entities, int capacity) {
    axes = entities.space.axes;
    axisX = entities.space.alongX;
    axisY = entities.space.alongY;
    axisZ = entities.space.alongZ;
    table = entities.table;
    this.capacity = capacity;
    points = new double[axes * capacity];
  }

  /** Whether this index is efficient for searches within that radius. */
  abstract boolean suits(double radius);

  /** Adds the entities within a sphere to a search's list, in the order of their rows. */
  abstract void gather(SearchSphere sphere, NeighbourSearch search);

  /** Prefetches what searches around a batch's points would read. */
  void prefetch(RowBatch batch, double[] xs, double[] ys, double[] zs) {}

  /** Moves a row to a point, or with an x of NaN to none. */
  abstract void put(int row, double x, double y, double z);

  /** Whether the index has room for that row, and updating it still beats building it again. */
  boolean takes(int row) {
    return row < capacity && ++idleUpdates >> 2 <= capacity;
  }

  /** Records a search. It writes only after an update, so that readers do not contend. */
  final void noteUse() {
    if (idleUpdates != 0 || !wasSearched) {
      idleUpdates = 0;
      wasSearched = true;
    }
  }

  /** Whether it has been searched since this was last asked. */
  final boolean takeUse() {
    boolean used = wasSearched;
    wasSearched = false;
    return used;
  }

  final void store(int slot, double x, double y, double z) {
    points[axes * slot] = x;
    points[axes * slot + 1] = y;
    if (axes == 3) {
      points[axes * slot + 2] = z;
    }
  }

  /** The square of a slot's distance from the centre, or NaN. */
  final double squareOf(int slot, SearchSphere sphere) {
    double dx = axisX.offset(sphere.x, points[axes * slot]);
    double dy = axisY.offset(sphere.y, points[axes * slot + 1]);
    double dz = axes == 3 ? axisZ.offset(sphere.z, points[axes * slot + 2]) : 0;
    return SearchSphere.square(dx, dy, dz);
  }

  static boolean isAbout(double wanted, double radius) {
    return wanted >= radius / 2 && wanted <= radius * 2;
  }
}
