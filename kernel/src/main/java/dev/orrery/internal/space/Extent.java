package dev.orrery.internal.space;

import dev.orrery.RandomStream;
import dev.orrery.internal.base.Names;
import dev.orrery.space.Neighbourhood;

/**
 * The size of a grid, and the arithmetic of its cells. A cell's number counts along x first.
 *
 * <p>The offsets of a wrapping axis run from {@code -(size - 1) / 2} to {@code size / 2}. That
 * reaches each cell once, by a shortest way.
 */
record Extent(int width, int height, boolean wraps) {
  static final int MAX_CELLS = 1 << 28;

  /** The number of no cell. */
  static final int NONE = -1;

  static Extent checked(String name, int width, int height, boolean wraps) {
    if (width < 1 || height < 1 || (long) width * height > MAX_CELLS) {
      throw new IllegalArgumentException(
          "space %s has from 1 to %s cells, and cannot be %s by %s"
              .formatted(Names.quote(name), MAX_CELLS, width, height));
    }
    return new Extent(width, height, wraps);
  }

  int cells() {
    return width * height;
  }

  /** The cell at stored coordinates, or none. */
  int cellAt(long x, long y) {
    return x >= 0 && x < width && y >= 0 && y < height ? (int) (y * width + x) : NONE;
  }

  /** The cell at a user's coordinates, or none. */
  int fit(long x, long y) {
    int cell = cellAt(x, y);
    return cell != NONE || !wraps
        ? cell
        : cellAt(Math.floorMod(x, width), Math.floorMod(y, height));
  }

  int x(int cell) {
    return cell % width;
  }

  int y(int cell) {
    return cell / width;
  }

  /** How far a radius reaches down an axis of that size. */
  int reachDown(int at, int size, int radius) {
    return Math.min(radius, wraps ? (size - 1) >> 1 : at);
  }

  int reachUp(int at, int size, int radius) {
    return Math.min(radius, wraps ? size >> 1 : size - 1 - at);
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

  /** How far a neighbourhood reaches along x, in the line at an offset along y. */
  static int radiusOfLine(Neighbourhood near, int dy) {
    return near.shape() == Neighbourhood.Shape.MOORE ? near.radius() : near.radius() - Math.abs(dy);
  }

  /** A uniformly drawn cell near one, other than itself, or none. */
  int randomAround(int x, int y, Neighbourhood near, RandomStream random) {
    int left = reachDown(x, width, near.radius());
    int down = reachDown(y, height, near.radius());
    int across = left + 1 + reachUp(x, width, near.radius());
    int others = across * (down + 1 + reachUp(y, height, near.radius())) - 1;
    while (others > 0) {
      int drawn = random.nextInt(others);
      drawn += drawn >= down * across + left ? 1 : 0;
      int dx = drawn % across - left;
      int dy = drawn / across - down;
      if (Math.abs(dx) <= radiusOfLine(near, dy)) {
        return wrap(y + dy, height) * width + wrap(x + dx, width);
      }
    }
    return NONE;
  }
}
