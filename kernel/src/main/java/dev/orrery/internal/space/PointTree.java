package dev.orrery.internal.space;

import dev.orrery.internal.base.Hasher;
import java.util.Arrays;

/**
 * The points of one table in a k-d tree, which suits any distance and any crowding.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>The root is node 1, and the children of node n are 2n and 2n + 1. The leaves are the
 *       buckets.
 *   <li>A node's box holds every point under it. That alone makes a search right.
 *   <li>A node knows the least row under it. Of points at one distance the least rows are wanted,
 *       so a search can pass over most of a crowd that shares a point.
 *   <li>The splits never change, and boxes only grow. So moves slow its searches, until it is built
 *       again.
 * </ul>
 */
final class PointTree extends PointIndex {
  private static final int LEAF_POINTS = 8;

  /**
   * The tree is rebuilt after this many tests of points for each row, which cost several times what
   * building it does.
   */
  private static final int TESTS_BEFORE_REBUILDING = 128;

  private final Buckets chains;
  private final int leaves;
  private final byte[] splitAxes;
  private final double[] splits;

  /** For each node and axis, the least coordinate and then the greatest. */
  private final double[] boxes;

  /** The least row under each node, or the greatest int if it has none, as for unused node 0. */
  private final int[] leastRows;

  /** The node that each row is in, or 0. */
  private final int[] leafOfRow;

  private boolean hasChanged;
  private long testsSinceChange;

  /** Gets each point within a sphere, with its squared distance, and may shrink the sphere. */
  interface Visitor {
    void visit(int row, double square);

    /** Whether it may want a point at the sphere's edge, with at least this row and square. */
    default boolean wants(int row, double square) {
      return true;
    }
  }

  PointTree(PointTable entities) {
    super(entities, Buckets.capacityFor(entities.table.rows.size()));
    long wantedLeaves = 2L * Integer.highestOneBit(table.livingCount() / LEAF_POINTS | 1);
    chains = new Buckets(table.rows.size(), wantedLeaves, null);
    leaves = chains.buckets;
    splitAxes = new byte[leaves];
    splits = new double[leaves];
    boxes = new double[2 * leaves * 2 * axes];
    leastRows = new int[2 * leaves];
    Arrays.fill(leastRows, Integer.MAX_VALUE);
    leafOfRow = new int[capacity];
    int[] rows = new int[table.livingCount()];
    int[] count = {0};
    entities.forEachPlaced(
        (row, x, y, z) -> {
          rows[count[0]++] = row;
          store(row, x, y, z);
        });
    build(1, rows, 0, count[0]);
  }

  /** False: the tree can serve any radius, but more slowly than an index that is made for it. */
  @Override
  boolean suits(double radius) {
    return false;
  }

  @Override
  void gather(SearchSphere sphere, NeighbourSearch search) {
    int from = search.size;
    search(sphere, search.collector);
    search.accept(from, this);
  }

  @Override
  boolean takes(int row) {
    return !needsRebuild() && super.takes(row);
  }

  @Override
  void put(int row, double x, double y, double z) {
    hasChanged = true;
    unlink(row);
    store(row, x, y, z);
    if (!Double.isNaN(x)) {
      link(row, leafFor(row, x, y, z));
    }
  }

  private void link(int row, int leaf) {
    chains.link(row, leaf - leaves);
    leafOfRow[row] = leaf;
    for (int node = leaf; node > 0 && row < leastRows[node]; node /= 2) {
      leastRows[node] = row;
    }
  }

  private void unlink(int row) {
    int leaf = leafOfRow[row];
    if (leaf == 0) {
      return;
    }
    chains.unlink(row, leaf - leaves);
    leafOfRow[row] = 0;
    if (leastRows[leaf] == row) {
      int least = Integer.MAX_VALUE;
      for (int at = chains.firstNode(leaf - leaves); at != 0; at = chains.nodeAfter(at)) {
        least = Math.min(least, at - 1);
        testsSinceChange++;
      }
      for (int node = leaf; leastRows[node] == row; node /= 2) {
        leastRows[node] = least;
        least = Math.min(least, leastRows[node ^ 1]);
      }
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
        link(rows[i], node);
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

  /** The leaf for a new point. The boxes on the way there are widened to hold it. */
  private int leafFor(int row, double x, double y, double z) {
    int node = 1;
    while (true) {
      widen(axes * node, x);
      widen(axes * node + 1, y);
      if (axes == 3) {
        widen(axes * node + 2, z);
      }
      if (node >= leaves) {
        return node;
      }
      double at = splitAxes[node] == 0 ? x : splitAxes[node] == 1 ? y : z;
      node =
          2 * node
              + (at == splits[node] ? sideOfTie(node, row, x, y, z) : at < splits[node] ? 0 : 1);
    }
  }

  /** The child whose box is nearer, or else either, so that a crowd does not fill a single leaf. */
  private int sideOfTie(int node, int row, double x, double y, double z) {
    double left = squareOfBox(2 * node, x, y, z);
    double right = squareOfBox(2 * node + 1, x, y, z);
    if (left == right) {
      return (int) Hasher.mix((long) node << Integer.SIZE | row) & 1;
    }
    return left < right ? 0 : 1;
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
  boolean needsRebuild() {
    return testsSinceChange > (long) TESTS_BEFORE_REBUILDING * capacity;
  }

  /**
   * Visits the points in a sphere, nearer nodes first, so that a sphere which shrinks soon rules
   * out the rest. It returns how many nodes and points it tested.
   */
  int search(SearchSphere sphere, Visitor visitor) {
    noteUse();
    int tests = search(1, sphere, visitor);
    if (hasChanged) {
      testsSinceChange += tests;
    }
    return tests;
  }

  private int search(int node, SearchSphere sphere, Visitor visitor) {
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
    double left = squareOfBox(2 * node, sphere.x, sphere.y, sphere.z);
    double right = squareOfBox(2 * node + 1, sphere.x, sphere.y, sphere.z);
    boolean leftFirst =
        left == right ? leastRows[2 * node] < leastRows[2 * node + 1] : left < right;
    int first = 2 * node + (leftFirst ? 0 : 1);
    if (mayHoldAny(first, leftFirst ? left : right, sphere, visitor)) {
      tests += search(first, sphere, visitor);
    }
    if (mayHoldAny(first ^ 1, leftFirst ? right : left, sphere, visitor)) {
      tests += search(first ^ 1, sphere, visitor);
    }
    return tests;
  }

  private boolean mayHoldAny(int node, double square, SearchSphere sphere, Visitor visitor) {
    return square <= sphere.greatestSquare
        && (square < sphere.nearerSquare || visitor.wants(leastRows[node], square));
  }

  /**
   * The squared distance to a node's box. It rounds as a point's does, and so is never more than
   * that of any point inside.
   */
  private double squareOfBox(int node, double x, double y, double z) {
    return SearchSphere.square(
        gap(axisX, axes * node, x),
        gap(axisY, axes * node + 1, y),
        axes == 3 ? gap(axisZ, axes * node + 2, z) : 0);
  }

  private double gap(Axis axis, int side, double at) {
    double least = boxes[2 * side];
    double greatest = boxes[2 * side + 1];
    return at >= least && at <= greatest
        ? 0
        : Math.min(Math.abs(axis.offset(at, least)), Math.abs(axis.offset(at, greatest)));
  }
}
