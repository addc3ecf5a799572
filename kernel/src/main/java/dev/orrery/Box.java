package dev.orrery;

import java.util.Optional;

/**
 * A block of cells, with both ends included on each axis. A flat box has 0 as its only {@code z}.
 * It is a {@linkplain ValueType value}.
 */
public record Box(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
  /** Every cell in two dimensions: the bounds of an unbounded 2D layer. */
  public static final Box PLANE =
      new Box(Integer.MIN_VALUE, Integer.MIN_VALUE, 0, Integer.MAX_VALUE, Integer.MAX_VALUE, 0);

  /** Every cell in three dimensions: the bounds of an unbounded 3D layer. */
  public static final Box SPACE =
      new Box(
          Integer.MIN_VALUE,
          Integer.MIN_VALUE,
          Integer.MIN_VALUE,
          Integer.MAX_VALUE,
          Integer.MAX_VALUE,
          Integer.MAX_VALUE);

  /** Throws {@link IllegalArgumentException} if a maximum is below its minimum. */
  public Box {
    if (maxX < minX || maxY < minY || maxZ < minZ) {
      throw new IllegalArgumentException(
          "there is no cell from (%s, %s, %s) to (%s, %s, %s)"
              .formatted(minX, minY, minZ, maxX, maxY, maxZ));
    }
  }

  /** A 2D box of that many cells, with its lowest corner at (0, 0). */
  public static Box sized(int width, int height) {
    return at(0, 0, width, height);
  }

  /** A 3D box of that many cells, with its lowest corner at (0, 0, 0). */
  public static Box sized(int width, int height, int depth) {
    return at(0, 0, 0, width, height, depth);
  }

  /** A 2D box, by its lowest corner and its size in cells. */
  public static Box at(int x, int y, int width, int height) {
    return at(x, y, 0, width, height, 1);
  }

  /** A 3D box, by its lowest corner and its size in cells. */
  public static Box at(int x, int y, int z, int width, int height, int depth) {
    return new Box(x, y, z, last(x, width), last(y, height), last(z, depth));
  }

  /** The number of cells along x. */
  public long width() {
    return (long) maxX - minX + 1;
  }

  /** The number of cells along y. */
  public long height() {
    return (long) maxY - minY + 1;
  }

  /** The number of cells along z. */
  public long depth() {
    return (long) maxZ - minZ + 1;
  }

  /** Whether this box is 2D: 0 is its only {@code z}. */
  public boolean isFlat() {
    return minZ == 0 && maxZ == 0;
  }

  /** Whether this box holds the cell at {@code (x, y, 0)}. */
  public boolean contains(int x, int y) {
    return contains(x, y, 0);
  }

  /** Whether this box holds a cell. */
  public boolean contains(int x, int y, int z) {
    return x >= minX && x <= maxX && y >= minY && y <= maxY && z >= minZ && z <= maxZ;
  }

  /** Whether this box holds all of another box. */
  public boolean contains(Box other) {
    return contains(other.minX, other.minY, other.minZ)
        && contains(other.maxX, other.maxY, other.maxZ);
  }

  /** The cells that two boxes have in common, if there are any. */
  public Optional<Box> overlap(Box other) {
    int x = Math.max(minX, other.minX);
    int y = Math.max(minY, other.minY);
    int z = Math.max(minZ, other.minZ);
    if (!contains(x, y, z) || !other.contains(x, y, z)) {
      return Optional.empty();
    }
    return Optional.of(
        new Box(
            x,
            y,
            z,
            Math.min(maxX, other.maxX),
            Math.min(maxY, other.maxY),
            Math.min(maxZ, other.maxZ)));
  }

  @Override
  public String toString() {
    return isFlat()
        ? "(%s, %s) to (%s, %s)".formatted(minX, minY, maxX, maxY)
        : "(%s, %s, %s) to (%s, %s, %s)".formatted(minX, minY, minZ, maxX, maxY, maxZ);
  }

  private static int last(int first, int size) {
    if (size < 1 || (long) first + size - 1 > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("a box cannot have " + size + " cells from " + first);
    }
    return first + (size - 1);
  }
}
