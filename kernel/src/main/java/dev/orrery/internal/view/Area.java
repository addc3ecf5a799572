package dev.orrery.internal.view;

import dev.orrery.Box;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * A box of real coordinates, ends included, that does not cross the edge of a wrapping space. It is
 * empty if its entity is too far from the view's heights.
 */
record Area(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
  private static final int NUMBERS = 6;

  /** Each cell of a box, up to where the next begins. */
  static Area of(Box box) {
    return new Area(
        box.minX(),
        box.minY(),
        box.minZ(),
        Math.nextDown(box.maxX() + 1.0),
        Math.nextDown(box.maxY() + 1.0),
        Math.nextDown(box.maxZ() + 1.0));
  }

  static long[] toBits(List<Area> areas) {
    long[] bits = new long[NUMBERS * areas.size()];
    int at = 0;
    for (Area each : areas) {
      for (double end :
          new double[] {each.minX, each.minY, each.minZ, each.maxX, each.maxY, each.maxZ}) {
        bits[at++] = Double.doubleToRawLongBits(end);
      }
    }
    return bits;
  }

  static Area at(long[] bits, int position) {
    int at = NUMBERS * position;
    return new Area(
        Double.longBitsToDouble(bits[at]),
        Double.longBitsToDouble(bits[at + 1]),
        Double.longBitsToDouble(bits[at + 2]),
        Double.longBitsToDouble(bits[at + 3]),
        Double.longBitsToDouble(bits[at + 4]),
        Double.longBitsToDouble(bits[at + 5]));
  }

  /** The cells within some bounds that it touches. */
  Optional<Box> cellsWithin(Box bounds) {
    if (minZ > maxZ) {
      return Optional.empty();
    }
    return new Box(floor(minX), floor(minY), floor(minZ), floor(maxX), floor(maxY), floor(maxZ))
        .overlap(bounds);
  }

  private static int floor(double coordinate) {
    return (int) Math.floor(coordinate);
  }

  /** How many squares it touches, if {@code perUnit} of them fit along one unit. */
  double countSquares(double perUnit) {
    return (Math.floor(maxX * perUnit) - Math.floor(minX * perUnit) + 1)
        * (Math.floor(maxY * perUnit) - Math.floor(minY * perUnit) + 1);
  }

  /** Squares of a power of two, of which about three fit along a usual one of some areas. */
  static double squaresPerUnit(List<Area> areas) {
    double[] sides = new double[Math.min(areas.size(), 15)];
    for (int i = 0; i < sides.length; i++) {
      Area area = areas.get(i * areas.size() / sides.length);
      sides[i] = Math.max(area.maxX - area.minX, area.maxY - area.minY);
    }
    double median = DoubleStream.of(sides).sorted().toArray()[sides.length / 2];
    return Math.scalb(1.0, 1 - Math.getExponent(median == 0 ? 2 : median));
  }
}
