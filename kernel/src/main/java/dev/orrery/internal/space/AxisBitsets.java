package dev.orrery.internal.space;

import dev.orrery.internal.entity.RowAddress;
import java.util.Arrays;

/**
 * The points of a small table in a plane, as sets of rows: for each line that cuts an axis, a bit
 * for each row that lies before it. A few operations on words then give the rows in a rectangle,
 * already in order. Its loops have hardly a branch, since none of them could be predicted.
 */
final class AxisBitsets extends PointIndex {
  /** So that one word can tell which words of a set have any row. */
  static final int MAX_ROWS = Long.SIZE * Long.SIZE;

  private static final int MOST_STRIPS = 128;
  private static final int STRIPS_IN_A_RADIUS = 4;

  /** So many rows are taken from a word before asking whether it had that many. */
  private static final int ROWS_AT_A_TIME = 4;

  private final double radius;
  private final int words;
  private final Lines alongX;
  private final Lines alongY;

  /** The sets of one axis. The first is empty, and the last has every row that is placed. */
  private static final class Lines {
    final AxisCells cut;
    final long[][] sets;

    /** The number of strips, for a row that is in no set. */
    final int[] stripOf;

    final double size;
    final double lapsPerUnit;

    Lines(Axis axis, double radius, int words) {
      cut = AxisCells.of(axis, radius / STRIPS_IN_A_RADIUS, MOST_STRIPS);
      sets = new long[cut.cells() + 1][words];
      stripOf = new int[words * Long.SIZE];
      Arrays.fill(stripOf, cut.cells());
      size = axis.size();
      lapsPerUnit = axis.wraps() ? 1 / size : 0;
    }

    /** Puts a new row into the first set that is to have it. */
    void note(int row, double at) {
      stripOf[row] = cut.cellOf(at);
      sets[stripOf[row] + 1][row >>> 6] |= 1L << row;
    }

    /** Hands the rows of each set on to those after it. */
    void accumulate() {
      for (int line = 1; line < sets.length; line++) {
        for (int i = 0; i < sets[line].length; i++) {
          sets[line][i] |= sets[line - 1][i];
        }
      }
    }

    void put(int row, double at) {
      int from = stripOf[row];
      int to = Double.isNaN(at) ? cut.cells() : cut.cellOf(at);
      if (to != from) {
        stripOf[row] = to;
        for (int line = Math.max(from, to); line > Math.min(from, to); line--) {
          sets[line][row >>> 6] ^= 1L << row;
        }
      }
    }

    /** The line may be up to a lap outside. */
    long[] setAt(int line) {
      return sets[line - cut.cells() * laps(line)];
    }

    /** All ones if two lines lie across the seam, which turns their difference inside out. */
    long seamBetween(int first, int end) {
      return (long) laps(first) - laps(end);
    }

    private int laps(int line) {
      return (line >> (Integer.SIZE - 1)) - ((cut.cells() - line) >> (Integer.SIZE - 1));
    }

    /** It equals {@link Axis#offset} for all that is nearer than about half the size. */
    double offset(double from, double to) {
      double direct = to - from;
      return direct - size * Math.rint(direct * lapsPerUnit);
    }
  }

  AxisBitsets(PointTable entities, double radius) {
    super(entities, capacityFor(entities.table.rows.size()));
    this.radius = radius;
    words = capacity / Long.SIZE;
    alongX = new Lines(axisX, radius, words);
    alongY = new Lines(axisY, radius, words);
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

  /** Whether it could serve a table and a radius. */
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

  /** Writes rows just beyond the end of the search's list, and says where they end. */
  private int listRectangle(SearchSphere sphere, NeighbourSearch search) {
    int firstX = alongX.cut.first(sphere.x, sphere.radius);
    int endX = firstX + alongX.cut.count(firstX, sphere.x, sphere.radius);
    int firstY = alongY.cut.first(sphere.y, sphere.radius);
    int endY = firstY + alongY.cut.count(firstY, sphere.y, sphere.radius);
    long[] left = alongX.setAt(firstX);
    long[] right = alongX.setAt(endX);
    long seamX = alongX.seamBetween(firstX, endX);
    long[] down = alongY.setAt(firstY);
    long[] up = alongY.setAt(endY);
    long seamY = alongY.seamBetween(firstY, endY);
    long[] rectangle = search.scratch(words);
    int used = Math.min(words, (table.rows.size() + Long.SIZE - 1) >>> 6);
    long filled = 0;
    // Apart, so that the compiler can vectorise the first.
    for (int i = 0; i < used; i++) {
      rectangle[i] = (left[i] ^ right[i] ^ seamX) & (down[i] ^ up[i] ^ seamY);
    }
    for (int i = 0; i < used; i++) {
      filled |= ((rectangle[i] | -rectangle[i]) >>> (Long.SIZE - 1)) << i;
    }
    if (RowAddress.table(search.leftOut()) == table.number
        && RowAddress.row(search.leftOut()) < capacity) {
      rectangle[RowAddress.row(search.leftOut()) >>> 6] &=
          ~(1L << RowAddress.row(search.leftOut()));
    }
    long[] placed = alongX.setAt(alongX.cut.cells());
    int end = search.count();
    for (; filled != 0; filled &= filled - 1) {
      int word = Long.numberOfTrailingZeros(filled);
      long rows = rectangle[word] & placed[word];
      list(rows, word * Long.SIZE, search.withRoomFor(end - search.count() + Long.SIZE), end);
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
    double[] offsets = search.offsets();
    long firstPlace = RowAddress.of(table.number, 0);
    int kept = search.count();
    for (int i = kept; i < end; i++) {
      int row = (int) list[i];
      double dx = alongX.offset(sphere.x, points[2 * row]);
      double dy = alongY.offset(sphere.y, points[2 * row + 1]);
      list[kept] = firstPlace + row;
      offsets[NeighbourSearch.STRIDE * kept] = dx;
      offsets[NeighbourSearch.STRIDE * kept + 1] = dy;
      kept += sphere.holds(dx * dx + dy * dy);
    }
    search.endAt(kept);
  }
}
