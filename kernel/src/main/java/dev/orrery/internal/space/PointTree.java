package dev.orrery.internal.space;

import dev.orrery.internal.base.Hasher;

/**
 * The points of one table in a k-d tree, which suits any distance and any crowding.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>The root is node 1, and the children of node n are 2n and 2n + 1. The leaves are the
 *       buckets.
 *   <li>A node's box holds every point under it. That alone makes a search right.
 *   <li>The splits never change, and boxes only grow. So moves wear it out, until it is built
 *       again.
 * </ul>
 */
final class PointTree extends PointIndex {
  private static final int LEAF_POINTS = 8;

  /** Tests of points, for each row, that cost several times what building it does. */
  private static final int TESTS_BEFORE_REBUILDING = 128;

  private final Buckets chains;
  private final int leaves;
  private final byte[] splitAxes;
  private final double[] splits;

  /** For each node and axis, the least coordinate and then the greatest. */
  private final double[] boxes;

  private boolean hasChanged;
  private long testsSinceChange;

  /** Is told of each point within a sphere, and may shrink that. */
  interface Visitor {
    void visit(int row, double square);
  }

  PointTree(PointTable entities) {
    this(
        entities,
        new Buckets(
            entities.table.rows.size(),
            2L * Integer.highestOneBit(entities.table.livingCount() / LEAF_POINTS | 1),
            null));
  }

  private PointTree(PointTable entities, Buckets chains) {
    super(entities, chains.capacity);
    this.chains = chains;
    leaves = chains.buckets;
    splitAxes = new byte[leaves];
    splits = new double[leaves];
    boxes = new double[2 * leaves * 2 * axes];
    int[] rows = new int[table.livingCount()];
    int[] count = {0};
    entities.forEachPlaced(
        (row, x, y, z) -> {
          rows[count[0]++] = row;
          store(row, x, y, z);
        });
    build(1, rows, 0, count[0]);
  }

  /** It would serve for any radius, but more slowly than an index that is made for one. */
  @Override
  boolean suits(double radius) {
    return false;
  }

  @Override
  void gather(Sphere sphere, NeighbourSearch search) {
    int from = search.count();
    search(sphere, search.collector);
    search.settle(from, this);
  }

  @Override
  void put(int row, double x, double y, double z) {
    hasChanged = true;
    chains.unlink(row);
    store(row, x, y, z);
    if (!Double.isNaN(x)) {
      chains.link(row, leafFor(x, y, z));
    }
  }

  private void build(int node, int[] rows, int from, int to) {
    int widest = 0;
    double widestSpan = 0;
    for (int axis = 0; axis < axes; axis++) {
      double least = Double.POSITIVE_INFINITY;
      double greatest = Double.NEGATIVE_INFINITY;
      for (int i = from; i < to; i++) {
        least = Math.min(least, points[axes * rows[i] + axis]);
        greatest = Math.max(greatest, points[axes * rows[i] + axis]);
      }
      boxes[2 * (axes * node + axis)] = least;
      boxes[2 * (axes * node + axis) + 1] = greatest;
      if (greatest - least > widestSpan) {
        widestSpan = greatest - least;
        widest = axis;
      }
    }
    if (node >= leaves) {
      for (int i = from; i < to; i++) {
        chains.link(rows[i], node - leaves);
      }
      return;
    }
    int middle = (from + to) >>> 1;
    splitAxes[node] = (byte) widest;
    splits[node] = from == to ? 0 : select(rows, from, to - 1, middle, widest);
    build(2 * node, rows, from, middle);
    build(2 * node + 1, rows, middle, to);
  }

  /** Hoare's selection: puts a row where sorting would, and gives its coordinate. */
  private double select(int[] rows, int first, int last, int wanted, int axis) {
    int low = first;
    int high = last;
    while (low < high) {
      int drawn =
          low + Math.floorMod(Hasher.mix((long) low << Integer.SIZE | high), high - low + 1);
      double pivot = points[axes * rows[drawn] + axis];
      int left = low;
      int right = high;
      while (left <= right) {
        if (points[axes * rows[left] + axis] < pivot) {
          left++;
        } else if (points[axes * rows[right] + axis] > pivot) {
          right--;
        } else {
          int row = rows[left];
          rows[left++] = rows[right];
          rows[right--] = row;
        }
      }
      low = right < wanted ? left : low;
      high = wanted < left ? right : high;
    }
    return points[axes * rows[wanted] + axis];
  }

  /** The leaf that is about to get a point. */
  private int leafFor(double x, double y, double z) {
    int node = 1;
    while (true) {
      widen(axes * node, x);
      widen(axes * node + 1, y);
      if (axes == 3) {
        widen(axes * node + 2, z);
      }
      if (node >= leaves) {
        return node - leaves;
      }
      double at = splitAxes[node] == 0 ? x : splitAxes[node] == 1 ? y : z;
      node = 2 * node + (at < splits[node] ? 0 : 1);
    }
  }

  private void widen(int side, double at) {
    if (at < boxes[2 * side]) {
      boxes[2 * side] = at;
    }
    if (at > boxes[2 * side + 1]) {
      boxes[2 * side + 1] = at;
    }
  }

  /** Whether its searches since it first changed have cost enough to pay for a new one. */
  boolean isWornOut() {
    return testsSinceChange > (long) TESTS_BEFORE_REBUILDING * capacity;
  }

  /** Visits the nearer parts first, so that a sphere which shrinks soon rules out the rest. */
  void search(Sphere sphere, Visitor visitor) {
    noteUse();
    int tests = search(1, sphere, visitor);
    if (hasChanged) {
      testsSinceChange += tests;
    }
  }

  private int search(int node, Sphere sphere, Visitor visitor) {
    int tests = 1;
    if (node >= leaves) {
      for (int at = chains.firstNode(node - leaves); at != 0; at = chains.nodeAfter(at)) {
        double square = squareOf(at - 1, sphere);
        if (square <= sphere.greatestSquare) {
          visitor.visit(at - 1, square);
        }
        tests++;
      }
      return tests;
    }
    double left = squareOfBox(2 * node, sphere);
    double right = squareOfBox(2 * node + 1, sphere);
    int nearer = 2 * node + (left <= right ? 0 : 1);
    if ((left <= right ? left : right) <= sphere.greatestSquare) {
      tests += search(nearer, sphere, visitor);
    }
    if ((left <= right ? right : left) <= sphere.greatestSquare) {
      tests += search(nearer ^ 1, sphere, visitor);
    }
    return tests;
  }

  /** It rounds as a point's distance does, and so is never more than that of any point inside. */
  private double squareOfBox(int node, Sphere sphere) {
    return Sphere.square(
        gap(axisX, axes * node, sphere.x),
        gap(axisY, axes * node + 1, sphere.y),
        axes == 3 ? gap(axisZ, axes * node + 2, sphere.z) : 0);
  }

  private double gap(Axis axis, int side, double at) {
    double least = boxes[2 * side];
    double greatest = boxes[2 * side + 1];
    return at >= least && at <= greatest
        ? 0
        : Math.min(Math.abs(axis.offset(at, least)), Math.abs(axis.offset(at, greatest)));
  }
}
