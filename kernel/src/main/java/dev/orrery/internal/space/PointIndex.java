package dev.orrery.internal.space;

import java.util.Arrays;

/** The points of one table, in buckets that a subclass chooses. */
abstract class PointIndex extends Buckets {

  final int axes;
  final Axis axisX;
  final Axis axisY;
  final Axis axisZ;

  /** The coordinates of each row, side by side. The x of a row that is in no bucket is NaN. */
  final double[] points;

  /** How often it has been updated since it was last searched. */
  private int idleUpdates;

  PointIndex(Continuum space, int rows, long buckets) {
    super(rows, buckets, null);
    axes = space.axes;
    axisX = space.alongX;
    axisY = space.alongY;
    axisZ = space.alongZ;
    points = new double[axes * capacity];
    Arrays.fill(points, Double.NaN);
  }

  /** The bucket that is about to get a point. */
  abstract int bucketFor(double x, double y, double z);

  /** Moves a row to a point, or with an x of NaN out of all buckets. */
  final void put(int row, double x, double y, double z) {
    unlink(row);
    store(row, x, y, z);
    if (!Double.isNaN(x)) {
      link(row, bucketFor(x, y, z));
    }
  }

  final void store(int row, double x, double y, double z) {
    points[axes * row] = x;
    points[axes * row + 1] = y;
    if (axes == 3) {
      points[axes * row + 2] = z;
    }
  }

  /** Whether keeping it up to date has by now cost more than building it again would. */
  boolean isStale() {
    return ++idleUpdates >> 2 > capacity;
  }

  /** It writes only after an update, so the readers of a snapshot do not contend. */
  final void noteUse() {
    if (idleUpdates != 0) {
      idleUpdates = 0;
    }
  }

  /** The square of a row's distance from the centre, or NaN. */
  final double squareOf(int row, Sphere sphere) {
    double dx = axisX.offset(sphere.x, points[axes * row]);
    double dy = axisY.offset(sphere.y, points[axes * row + 1]);
    double dz = axes == 3 ? axisZ.offset(sphere.z, points[axes * row + 2]) : 0;
    return Sphere.square(dx, dy, dz);
  }
}
