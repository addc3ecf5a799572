package dev.orrery.internal.zone;

import java.util.HashMap;
import java.util.Map;

/** A sparse set of zones, with a bit for each, since one page of a layer may cover thousands. */
final class ZoneSet {
  /** A tile is 8 by 8 zones, which fill a long. */
  private static final int SIDE = 8;

  /** More than the tiles along an axis, and odd, so that the rows get different hash codes. */
  private static final long STRIDE = 0x1000_9e37L;

  private final Map<Long, Long> tiles = new HashMap<>();

  /** Takes the strips of a zone. */
  interface Visitor {
    void visit(int stripX, int stripY);
  }

  void add(int stripX, int stripY) {
    add(stripX, stripX, stripY, stripY);
  }

  /** Adds a rectangle of zones, ends included. */
  void add(int firstX, int lastX, int firstY, int lastY) {
    for (int y = firstY / SIDE; y <= lastY / SIDE; y++) {
      long rows = bits(SIDE * clamp(firstY, y), SIDE * clamp(lastY, y) + SIDE - 1);
      for (int x = firstX / SIDE; x <= lastX / SIDE; x++) {
        long columns = bits(clamp(firstX, x), clamp(lastX, x)) * 0x0101_0101_0101_0101L;
        tiles.merge(y * STRIDE + x, rows & columns, (some, more) -> some | more);
      }
    }
  }

  /** The place in a tile that is nearest to a strip. */
  private static int clamp(int strip, int tile) {
    return Math.max(0, Math.min(SIDE - 1, strip - tile * SIDE));
  }

  private static long bits(int first, int last) {
    return (-1L << first) & (-1L >>> (Long.SIZE - 1 - last));
  }

  void retainAll(ZoneSet other) {
    tiles.replaceAll((key, bits) -> bits & other.tiles.getOrDefault(key, 0L));
  }

  void removeAll(ZoneSet other) {
    tiles.replaceAll((key, bits) -> bits & ~other.tiles.getOrDefault(key, 0L));
  }

  long size() {
    return tiles.values().stream().mapToLong(Long::bitCount).sum();
  }

  void forEach(Visitor visitor) {
    tiles.forEach(
        (key, bits) -> {
          int firstX = (int) (key % STRIDE) * SIDE;
          int firstY = (int) (key / STRIDE) * SIDE;
          for (long left = bits; left != 0; left &= left - 1) {
            int bit = Long.numberOfTrailingZeros(left);
            visitor.visit(firstX + bit % SIDE, firstY + bit / SIDE);
          }
        });
  }
}
