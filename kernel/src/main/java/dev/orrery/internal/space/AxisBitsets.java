package dev.orrery.internal.space;

import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.entity.RowAddress;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An index for a small table in a 2D space. Lines cut each axis into strips, and each line has a
 * bitset of the rows that lie before it. A few operations on words then give the rows in a
 * rectangle, already in order. The loops have hardly a branch, since none could be predicted.
 */
final class AxisBitsets extends PointIndex {
  /** The most rows, chosen so that one word can tell which words of a bitset are not empty. */
  static final int MAX_ROWS = Long.SIZE * Long.SIZE;

  private static final int MOST_STRIPS = 128;
  private static final int STRIPS_IN_A_RADIUS = 4;

  /** Up to this many words are all listed, since a branch on each could not be predicted. */
  private static final int FEW_WORDS = 8;

  /** This many rows are taken from a word before testing whether it had that many. */
  private static final int ROWS_AT_A_TIME = 4;

  private final double radius;
  private final int words;
  private final Lines alongX;
  private final Lines alongY;

  /** The bitsets of one axis. The first is empty, and the last has every row that is placed. */
  private static final class Lines {
    final AxisCells strips;
    final int words;

    /** The bitsets, end to end. */
    final long[] sets;

    /** The strip of each row, or the number of strips for a row that is not placed. */
    final int[] stripOf;

    final double size;
    final double lapsPerUnit;

    /** In a zone, the strips cover only the span that is in reach. */
    Lines(Axis axis, Reach.@Nullable Span span, double radius, int words) {
      Axis covered = axis;
      if (span != null && !span.crosses() && !(axis.wraps() && Double.isInfinite(span.low()))) {
        double min = Math.max(span.low(), axis.min());
        covered = Axis.of(min, Math.min(span.high(), axis.max()) - min, Axis.Edges.REFUSING);
      }
      strips = AxisCells.of(covered, radius / STRIPS_IN_A_RADIUS, MOST_STRIPS);
      this.words = words;
      sets = new long[(strips.cells() + 1) * words];
      stripOf = new int[words * Long.SIZE];
      Arrays.fill(stripOf, strips.cells());
      size = axis.size();
      lapsPerUnit = axis.wraps() ? 1 / size : 0;
    }

    /** Puts a new row into the first set that is to have it. */
    void note(int row, double at) {
      stripOf[row] = strips.cellOf(at);
      sets[(stripOf[row] + 1) * words + (row >>> 6)] |= 1L << row;
    }

    /** Adds the rows of each bitset to all later ones. */
    void accumulate() {
      for (int i = words; i < sets.length; i++) {
        sets[i] |= sets[i - words];
      }
    }

    void put(int row, double at) {
      int from = stripOf[row];
      int to = Double.isNaN(at) ? strips.cells() : strips.cellOf(at);
      stripOf[row] = to;
      int back = (to - from) & ((to - from) >> (Integer.SIZE - 1));
      int last = to - back;
      int crossed = to - from - 2 * back;
      // Most moves cross one line or none, and which of the two could not be predicted.
      sets[last * words + (row >>> 6)] ^= (long) (-crossed >>> (Integer.SIZE - 1)) << row;
      for (int more = 1; more < crossed; more++) {
        sets[(last - more) * words + (row >>> 6)] ^= 1L << row;
      }
    }

    /** Where the bitset of a line starts. Its number may be up to one wrap outside the axis. */
    int setAt(int line) {
      return (line - strips.cells() * laps(line)) * words;
    }

    /** All ones if the seam lies between two lines, which inverts their difference. Else 0. */
    long seamBetween(int first, int end) {
      return (long) laps(first) - laps(end);
    }

    private int laps(int line) {
      return (line >> (Integer.SIZE - 1)) - ((strips.cells() - line) >> (Integer.SIZE - 1));
    }

    /** {@link Axis#offset} with no branch. The two agree for offsets below about half the size. */
    double offset(double from, double to) {
      double direct = to - from;
      return direct - size * Math.rint(direct * lapsPerUnit);
    }
  }

  AxisBitsets(PointTable entities, double radius) {
    super(entities, capacityFor(entities.table.rows.size()));
    this.radius = radius;
    words = capacity / Long.SIZE;
    Reach reach = entities.space.reach;
    alongX = new Lines(axisX, reach == null ? null : reach.alongX(), radius, words);
    alongY = new Lines(axisY, reach == null ? null : reach.alongY(), radius, words);
    entities.forEachPlaced(
        (row, x, y, z) -> {
          store(row, x, y, z);
          alongX.note(row, x);
          alongY.note(row, y);
        });
    alongX.accumulate();
    alongY.accumulate();
  }

  private static int capacityFor(int rows) {
    return Math.min(MAX_ROWS, (rows + (rows >> 1)) / Long.SIZE * Long.SIZE + Long.SIZE);
  }

  /** Whether this sort of index can serve a table and a radius. */
  static boolean fit(PointTable entities, double radius) {
    ContinuousState space = entities.space;
    return space.axes == 2
        && entities.table.rows.size() <= MAX_ROWS
        && isShort(radius, space.alongX, space.alongY);
  }

  private static boolean isShort(double radius, Axis one, Axis other) {
    return 2 * radius <= one.half() && 2 * radius <= other.half();
  }

  @Override
  boolean suits(double wanted) {
    return isAbout(wanted, radius) && isShort(wanted, axisX, axisY);
  }

  @Override
  void put(int row, double x, double y, double z) {
    points[2 * row] = x;
    points[2 * row + 1] = y;
    alongX.put(row, x);
    alongY.put(row, y);
  }

  @Override
  void gather(SearchSphere sphere, NeighbourSearch search) {
    noteUse();
    keepWithin(listRectangle(sphere, search), sphere, search);
  }

  /** Appends the rows in the sphere's bounding box to the results, and returns where they end. */
  private int listRectangle(SearchSphere sphere, NeighbourSearch search) {
    double x = sphere.x;
    double y = sphere.y;
    int firstX = alongX.strips.first(x, sphere.radius);
    int endX = firstX + alongX.strips.count(firstX, x, sphere.radius);
    int firstY = alongY.strips.first(y, sphere.radius);
    int endY = firstY + alongY.strips.count(firstY, y, sphere.radius);
    int left = alongX.setAt(firstX);
    int right = alongX.setAt(endX);
    long seamX = alongX.seamBetween(firstX, endX);
    int down = alongY.setAt(firstY);
    int up = alongY.setAt(endY);
    long seamY = alongY.seamBetween(firstY, endY);
    int placed = alongX.strips.cells() * words;
    long[] xs = alongX.sets;
    long[] ys = alongY.sets;

    int used = Math.min(words, (table.rows.size() + Long.SIZE - 1) >>> 6);
    long[] rectangle = search.scratch(words);
    long filled = 0;
    for (int i = 0; i < used; i++) {
      long rows =
          (xs[left + i] ^ xs[right + i] ^ seamX)
              & (ys[down + i] ^ ys[up + i] ^ seamY)
              & xs[placed + i];
      rectangle[i] = rows;
      filled |= ((rows | -rows) >>> (Long.SIZE - 1)) << i;
    }
    if (RowAddress.table(search.excluded) == table.number
        && RowAddress.row(search.excluded) < capacity) {
      rectangle[RowAddress.row(search.excluded) >>> 6] &= ~(1L << RowAddress.row(search.excluded));
    }
    filled = used <= FEW_WORDS ? (1L << used) - 1 : filled;
    int end = search.size;
    for (; filled != 0; filled &= filled - 1) {
      int word = Long.numberOfTrailingZeros(filled);
      long rows = rectangle[word];
      list(rows, word * Long.SIZE, search.withRoomFor(end - search.size + Long.SIZE), end);
      end += Long.bitCount(rows);
    }
    return end;
  }

  private static void list(long word, int firstRow, long[] list, int start) {
    long rows = word;
    int at = start;
    do {
      list[at] = firstRow + (long) Long.numberOfTrailingZeros(rows);
      rows &= rows - 1;
      list[at + 1] = firstRow + (long) Long.numberOfTrailingZeros(rows);
      rows &= rows - 1;
      list[at + 2] = firstRow + (long) Long.numberOfTrailingZeros(rows);
      rows &= rows - 1;
      list[at + 3] = firstRow + (long) Long.numberOfTrailingZeros(rows);
      rows &= rows - 1;
      at += ROWS_AT_A_TIME;
    } while (rows != 0);
  }

  private void keepWithin(int end, SearchSphere sphere, NeighbourSearch search) {
    long[] list = search.withRoomFor(0);
    double[] offsets = search.offsets;
    long firstAddress = RowAddress.of(table.number, 0);
    int kept = search.size;
    for (int i = kept; i < end; i++) {
      int row = (int) list[i];
      double dx = alongX.offset(sphere.x, points[2 * row]);
      double dy = alongY.offset(sphere.y, points[2 * row + 1]);
      list[kept] = firstAddress + row;
      offsets[NeighbourSearch.STRIDE * kept] = dx;
      offsets[NeighbourSearch.STRIDE * kept + 1] = dy;
      kept += sphere.holds(dx * dx + dy * dy);
    }
    search.size = kept;
  }
}
