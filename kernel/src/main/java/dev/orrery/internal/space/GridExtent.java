package dev.orrery.internal.space;

import dev.orrery.Box;
import dev.orrery.RandomStream;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.space.Neighbourhood;
import org.jspecify.annotations.Nullable;

/**
 * The size of a grid, and the arithmetic of its cells. A cell is given by its number, which counts
 * along x first, or by its {@link PackedCell} coordinates, called {@code xy}.
 *
 * <p>The offsets of a wrapping axis run from {@code -(size - 1) / 2} to {@code size / 2}. That
 * reaches each cell once, by a shortest way.
 *
 * @param min the least x and y, which is 0 unless the grid is unbounded
 */
record GridExtent(int min, int width, int height, boolean wraps) {
  static final GridExtent UNBOUNDED =
      new GridExtent(-SpaceDef.FAR, 2 * SpaceDef.FAR, 2 * SpaceDef.FAR, false);

  /** The cells within this radius can be counted in an int. */
  private static final int MAX_DRAWN_RADIUS = 16_384;

  static final int MAX_CELLS = 1 << 28;

  /** The number of no cell. */
  static final int NONE = -1;

  static GridExtent checked(String name, int width, int height, boolean wraps) {
    if (width < 1 || height < 1 || (long) width * height > MAX_CELLS) {
      throw new IllegalArgumentException(
          "space %s has from 1 to %s cells, and cannot be %s by %s"
              .formatted(Names.quote(name), MAX_CELLS, width, height));
    }
    return new GridExtent(0, width, height, wraps);
  }

  long cells() {
    return (long) width * height;
  }

  Box box() {
    return Box.at(min, min, width, height);
  }

  /** The x and y that an unplaced entity has. */
  int unplaced() {
    return min == 0 ? -1 : Integer.MIN_VALUE;
  }

  boolean holds(int x, int y) {
    int left = x - min;
    int below = y - min;
    return (left | below) >= 0 && left < width && below < height;
  }

  /** The number of the cell at stored coordinates, or {@link #NONE} if they are outside. */
  long cellAt(int x, int y) {
    return holds(x, y) ? numberOf(x, y) : NONE;
  }

  /** The number of the cell at packed coordinates, which must be inside. */
  long cellAt(long xy) {
    return numberOf(PackedCell.x(xy), PackedCell.y(xy));
  }

  /** The number of a cell that is inside. */
  long numberOf(int x, int y) {
    return (long) (y - min) * width + (x - min);
  }

  /** A user's coordinates, wrapped and packed, or {@link PackedCell#NONE} if they are outside. */
  long fit(long x, long y) {
    if (x >= min && x - min < width && y >= min && y - min < height) {
      return PackedCell.of((int) x, (int) y);
    }
    return wraps
        ? PackedCell.of(Math.floorMod(x, width), Math.floorMod(y, height))
        : PackedCell.NONE;
  }

  int x(long cell) {
    return (int) (cell % width) + min;
  }

  long xyOf(long cell) {
    return cell == NONE ? PackedCell.NONE : PackedCell.of(x(cell), y(cell));
  }

  int y(long cell) {
    return (int) (cell / width) + min;
  }

  /** How far a radius reaches down an axis of that size. */
  int reachDown(int at, int size, int radius) {
    return Math.min(radius, wraps ? (size - 1) >> 1 : at - min);
  }

  int reachUp(int at, int size, int radius) {
    return Math.min(radius, wraps ? size >> 1 : size - 1 - (at - min));
  }

  /** The shortest way from one stored coordinate to another. */
  int offset(int from, int to, int size) {
    int direct = to - from;
    if (!wraps) {
      return direct;
    }
    return direct > size >> 1
        ? direct - size
        : direct < -((size - 1) >> 1) ? direct + size : direct;
  }

  /** Brings back a coordinate that is less than a size outside. */
  static int wrap(int at, int size) {
    return at < 0 ? at + size : at < size ? at : at - size;
  }

  /** Brings back a coordinate that is less than a size outside, if the grid wraps. */
  int wrapped(int at, int size) {
    return wraps ? wrap(at, size) : at;
  }

  /** How far a neighbourhood reaches along x, in the line at an offset along y. */
  static int radiusOfLine(Neighbourhood near, int dy) {
    return near.shape() == Neighbourhood.Shape.MOORE ? near.radius() : near.radius() - Math.abs(dy);
  }

  /** Whether a cell, which may be none, is in the neighbourhood of packed coordinates. */
  boolean isNear(long xy, long cell, Neighbourhood near) {
    int dx = offset(PackedCell.x(xy), x(cell), width);
    int dy = offset(PackedCell.y(xy), y(cell), height);
    return cell != NONE && Math.abs(dy) <= near.radius() && Math.abs(dx) <= radiusOfLine(near, dy);
  }

  /** Visits the cells in and near a cell, range by range, and adds up the counts. */
  int gather(int x, int y, Neighbourhood near, CellRanges ranges, @Nullable Search found) {
    int count = 0;
    int up = reachUp(y, height, near.radius());
    for (int dy = -reachDown(y, height, near.radius()); dy <= up; dy++) {
      long line = (long) wrap(y - min + dy, height) * width;
      int radius = radiusOfLine(near, dy);
      int first = x - min - reachDown(x, width, radius);
      int last = x - min + reachUp(x, width, radius);
      if (first < 0) {
        count += ranges.gather(line + first + width, line + width - 1, found);
      } else if (last >= width) {
        count += ranges.gather(line, line + last - width, found);
      }
      count += ranges.gather(line + Math.max(first, 0), line + Math.min(last, width - 1), found);
    }
    return count;
  }

  /** A uniformly drawn cell near (x, y) but not at it, packed, or {@link PackedCell#NONE}. */
  long randomAround(int x, int y, Neighbourhood near, RandomStream random) {
    return near.shape() == Neighbourhood.Shape.MOORE
        ? randomInSquare(x, y, near.radius(), random)
        : randomInDiamond(x, y, near.radius(), random);
  }

  private long randomInSquare(int x, int y, int radius, RandomStream random) {
    if (radius > MAX_DRAWN_RADIUS && min != 0) {
      throw new IllegalArgumentException(
          "in an unbounded grid a cell is drawn within a radius of at most %s, not %s"
              .formatted(MAX_DRAWN_RADIUS, radius));
    }
    // Away from the edges a constant radius makes all the arithmetic constant.
    return holdsSquare(x, y, radius)
        ? randomInBox(x, y, radius, radius, 2 * radius + 1, 2 * radius + 1, random)
        : randomAtEdge(x, y, radius, random);
  }

  /** Whether all cells within a radius of one are inside, with no wrapping. */
  boolean holdsSquare(int x, int y, int radius) {
    int left = x - min;
    int below = y - min;
    return ((left - radius)
            | (below - radius)
            | (width - 1 - left - radius)
            | (height - 1 - below - radius))
        >= 0;
  }

  private long randomAtEdge(int x, int y, int radius, RandomStream random) {
    int left = reachDown(x, width, radius);
    int down = reachDown(y, height, radius);
    int across = left + 1 + reachUp(x, width, radius);
    int lines = down + 1 + reachUp(y, height, radius);
    long xy = randomInBox(x, y, left, down, across, lines, random);
    return wraps && across * lines > 1
        ? PackedCell.of(wrap(PackedCell.x(xy), width), wrap(PackedCell.y(xy), height))
        : xy;
  }

  /** A cell other than (x, y) of a box that starts that far left of it, and that far down. */
  private static long randomInBox(
      int x, int y, int left, int down, int across, int lines, RandomStream random) {
    int others = across * lines - 1;
    if (others == 0) {
      return PackedCell.NONE;
    }
    int drawn = random.nextInt(others);
    // From the centre on it is one further, and a branch here could not be predicted.
    drawn += (down * across + left - 1 - drawn) >>> (Integer.SIZE - 1);
    int line = drawn / across;
    return PackedCell.of(x + drawn - line * across - left, y + line - down);
  }

  private long randomInDiamond(int x, int y, int radius, RandomStream random) {
    while (true) {
      long xy = randomInSquare(x, y, radius, random);
      if (xy == PackedCell.NONE
          || Math.abs(offset(x, PackedCell.x(xy), width))
                  + Math.abs(offset(y, PackedCell.y(xy), height))
              <= radius) {
        return xy;
      }
    }
  }

  /** An index that can count or list the entities in a range of cell numbers. */
  interface CellRanges {
    /** Counts the entities in an inclusive range of cells, and adds them to any search given. */
    int gather(long first, long last, @Nullable Search found);
  }
}
