package dev.orrery.internal.zone;

import dev.orrery.Box;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.probe.Probe.ZoneMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which node runs which zones of a dimension that spans several, as one of those nodes sees it.
 *
 * <p>Each node has a <i>band</i>: a run of whole strips, across the axis that has more of them. Its
 * <i>halo</i> is the margin that its zones can reach beyond that. Nodes go by their <i>rank</i>,
 * which is the number of their band.
 */
public final class Partition {
  /** The rank of the node that holds the dimension. */
  public static final int HOME = 0;

  /** A set of nodes is a mask with a bit for each. */
  public static final int MAX_NODES = Long.SIZE;

  static final long ALL_NODES = -1;

  private static final Reach.Span WHOLE_AXIS =
      new Reach.Span(
          0,
          0,
          Double.NEGATIVE_INFINITY,
          Double.POSITIVE_INFINITY,
          0,
          Double.POSITIVE_INFINITY,
          false);

  final ZoneGrid grid;
  final int rank;
  private final Plan plan;
  private final ZoneAxis axis;
  private final int[] ranks;

  /** Each strip with the margin that its node keeps up to date. */
  private final Reach.Span[] halos;

  /**
   * A partition as a value, from which each node makes its own.
   *
   * @param starts the first strip of each band, and then the number of strips
   * @param hasWideHalos whether halos are half a zone wide, and not just the reach
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Plan(int[] starts, boolean hasWideHalos) {}

  Partition(ZoneGrid grid, Plan plan, int rank) {
    this.grid = grid;
    this.plan = plan;
    this.rank = rank;
    axis = axisOf(grid);
    ranks = new int[axis.count];
    for (int band = 0; band < count(); band++) {
      Arrays.fill(ranks, plan.starts[band], plan.starts[band + 1], band);
    }
    halos = new Reach.Span[axis.count];
    Arrays.setAll(halos, strip -> axis.spanOf(strip, plan.hasWideHalos ? axis.extent : 0));
  }

  private static boolean cutsX(ZoneGrid grid) {
    return grid.alongX.count > grid.alongY.count;
  }

  private static ZoneAxis axisOf(ZoneGrid grid) {
    return cutsX(grid) ? grid.alongX : grid.alongY;
  }

  private static double coordinateOf(ZoneGrid grid, Locator at) {
    return cutsX(grid) ? at.x : at.y;
  }

  /** Bands are made of pairs of strips, so that each has zones of every colour. */
  static int mostBands(ZoneGrid grid) {
    return (axisOf(grid).count + 1) / 2;
  }

  /** Cuts bands that hold about as many entities each. */
  static Plan plan(ZoneGrid grid, Population population, int bands, boolean hasWideHalos) {
    ZoneAxis axis = axisOf(grid);
    long[] weights = new long[mostBands(grid)];
    // So that a world of layers alone is cut evenly.
    Arrays.fill(weights, 1);
    Locator at = new Locator(grid.spec);
    at.forEachPoint(population, () -> weights[axis.stripOf(coordinateOf(grid, at)) / 2]++);
    double share = (double) Arrays.stream(weights).sum() / bands;
    int[] starts = new int[bands + 1];
    long before = 0;
    for (int band = 1, pair = 0; band < bands; band++) {
      do {
        before += weights[pair++];
      } while (pair < weights.length - (bands - band)
          && before + weights[pair] / 2.0 < band * share);
      starts[band] = 2 * pair;
    }
    starts[bands] = axis.count;
    return new Plan(starts, hasWideHalos);
  }

  int count() {
    return plan.starts.length - 1;
  }

  private int stripOf(long key) {
    return cutsX(grid) ? grid.stripX(key) : grid.stripY(key);
  }

  /** Whether this node runs the zone with a key. */
  boolean runs(long key) {
    return ranks[stripOf(key)] == rank;
  }

  /** Whether a zone is out of the reach of all that this node runs. */
  boolean isFar(long key) {
    return !runs(key) && Arrays.stream(neighboursOf(key)).noneMatch(strip -> ranks[strip] == rank);
  }

  boolean isInOwnBand(Locator at) {
    return ranks[axis.stripOf(coordinateOf(grid, at))] == rank;
  }

  /** The strips of other nodes that lie next to a zone of this one. */
  int[] stripsBeside(long key) {
    return Arrays.stream(neighboursOf(key)).filter(strip -> ranks[strip] != rank).toArray();
  }

  private int[] neighboursOf(long key) {
    int strip = stripOf(key);
    return IntStream.of(axis.neighbour(strip, -1), axis.neighbour(strip, 1))
        .filter(next -> next != ZoneAxis.NONE)
        .distinct()
        .toArray();
  }

  /** Whether this node has all that a zone can reach if its margin is widened. */
  boolean mayWiden(long key) {
    return plan.hasWideHalos || stripsBeside(key).length == 0;
  }

  int rankOfStrip(int strip) {
    return ranks[strip];
  }

  /** The nodes, among those of some strips, whose halo holds a point. */
  long nodesThatSee(int[] strips, Locator at) {
    long nodes = 0;
    for (int strip : strips) {
      nodes |= halos[strip].holds(coordinateOf(grid, at), 0) ? 1L << ranks[strip] : 0;
    }
    return nodes;
  }

  /** The cells of a strip and its margin. */
  List<Box> cellsOf(int strip) {
    return (cutsX(grid)
            ? new Reach(halos[strip], WHOLE_AXIS, 0, false)
            : new Reach(WHOLE_AXIS, halos[strip], 0, false))
        .cells();
  }

  /** The cells of this node's band and halo. The boxes overlap. */
  List<Box> ownCells() {
    return IntStream.range(plan.starts[rank], plan.starts[rank + 1])
        .mapToObj(this::cellsOf)
        .flatMap(List::stream)
        .toList();
  }

  /** The bands, for a map, given the names of the nodes by rank. */
  List<ZoneMap.Band> bands(List<String> nodes) {
    List<ZoneMap.Band> bands = new ArrayList<>();
    for (int band = 0; band < count(); band++) {
      bands.add(
          new ZoneMap.Band(
              nodes.get(band),
              cutsX(grid),
              axis.start(plan.starts[band]),
              axis.start(plan.starts[band + 1])));
    }
    return bands;
  }
}
