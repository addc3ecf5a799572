package dev.orrery.oracle.zones;

import dev.orrery.Box;
import dev.orrery.space.Cell;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;

/** A zone, by the numbers of its strips. Rule 60 gives its box and its turn. */
record Zone(int x, int y) {
  static final Comparator<Zone> BY_PLACE =
      Comparator.comparingInt(Zone::y).thenComparingInt(Zone::x);
  static final Comparator<Zone> BY_TURN =
      Comparator.comparingInt(Zone::colour).thenComparing(BY_PLACE);

  static Zone at(Shape shape, Cell cell) {
    return new Zone(strip(shape, shape.width(), cell.x()), strip(shape, shape.height(), cell.y()));
  }

  static Set<Zone> under(Shape shape, Box box) {
    Zone first = at(shape, new Cell(box.minX(), box.minY()));
    Zone last = at(shape, new Cell(box.maxX(), box.maxY()));
    Set<Zone> zones = new HashSet<>();
    for (int y = first.y; y <= last.y; y++) {
      for (int x = first.x; x <= last.x; x++) {
        zones.add(new Zone(x, y));
      }
    }
    return zones;
  }

  int colour() {
    return Math.floorMod(x, 2) + 2 * Math.floorMod(y, 2);
  }

  Box box(Shape shape) {
    return new Box(
        start(shape, shape.width(), x),
        start(shape, shape.height(), y),
        0,
        start(shape, shape.width(), x + 1) - 1,
        start(shape, shape.height(), y + 1) - 1,
        0);
  }

  private static int strip(Shape shape, int extent, int at) {
    if (shape.edge() == Shape.Edge.UNBOUNDED) {
      return Math.floorDiv(at, shape.size());
    }
    int strip = 0;
    while (start(shape, extent, strip + 1) <= at) {
      strip++;
    }
    return strip;
  }

  private static int start(Shape shape, int extent, int strip) {
    if (shape.edge() == Shape.Edge.UNBOUNDED) {
      return strip * shape.size();
    }
    int fit = extent / shape.size();
    return strip * extent / Math.max(1, shape.edge() == Shape.Edge.WRAPPING ? fit / 2 * 2 : fit);
  }
}
