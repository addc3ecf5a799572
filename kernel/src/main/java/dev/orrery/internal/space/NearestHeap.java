package dev.orrery.internal.space;

/** A heap of the nearest entities so far, the farthest on top. The lower rank wins a tie. */
final class NearestHeap {
  /** More than the share by which two squares with one root can differ. */
  private static final double ROUNDING = 1e-15;

  private double[] distances = {};
  private long[] ranks = {};
  private int wanted;
  private int size;

  /** Empties the heap, to collect {@code count} entities, which is at least 1. */
  void restart(int count) {
    if (distances.length < count) {
      distances = new double[count];
      ranks = new long[count];
    }
    wanted = count;
    size = 0;
  }

  /** Keeps an entity if it is among the nearest, and shrinks the sphere to match. */
  void offer(long rank, double square, SearchSphere sphere) {
    double distance = Math.sqrt(square);
    if (size < wanted) {
      int at = size++;
      for (; at > 0 && !isWorse((at - 1) / 2, distance, rank); at = (at - 1) / 2) {
        set(at, distances[(at - 1) / 2], ranks[(at - 1) / 2]);
      }
      set(at, distance, rank);
    } else if (isWorse(0, distance, rank)) {
      replaceWorst(size, distance, rank);
    }
    if (size == wanted) {
      double worst = distances[0] * distances[0];
      sphere.shrinkTo(Math.nextDown(worst * (1 - ROUNDING)), Math.nextUp(worst * (1 + ROUNDING)));
    }
  }

  /** Whether it would take an entity now. */
  boolean wants(long rank, double square) {
    return size < wanted || isWorse(0, Math.sqrt(square), rank);
  }

  /** Sorts the entries, nearest first, and returns how many there are. */
  int sort() {
    for (int last = size - 1; last > 0; last--) {
      double distance = distances[last];
      long rank = ranks[last];
      set(last, distances[0], ranks[0]);
      replaceWorst(last, distance, rank);
    }
    return size;
  }

  long rank(int index) {
    return ranks[index];
  }

  private void replaceWorst(int end, double distance, long rank) {
    int at = 0;
    for (int child = 1; child < end; child = 2 * at + 1) {
      child += child + 1 < end && isWorse(child + 1, distances[child], ranks[child]) ? 1 : 0;
      if (!isWorse(child, distance, rank)) {
        break;
      }
      set(at, distances[child], ranks[child]);
      at = child;
    }
    set(at, distance, rank);
  }

  private boolean isWorse(int index, double distance, long rank) {
    return distances[index] > distance || (distances[index] == distance && ranks[index] > rank);
  }

  private void set(int index, double distance, long rank) {
    distances[index] = distance;
    ranks[index] = rank;
  }
}
