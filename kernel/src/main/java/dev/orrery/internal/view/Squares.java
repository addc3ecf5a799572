package dev.orrery.internal.view;

import dev.orrery.internal.base.Hasher;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbers the squares that some areas touch, from 0. A square is known by its hash, so two may
 * share a number, and a few entities that are far away then count as near.
 */
final class Squares {
  /** The hash of no square. Any other is odd. */
  static final int NONE = 0;

  /** An area with more squares than this looks at all entities instead. */
  private static final int MAX_PER_AREA = 1024;

  /** For each area in turn: how many squares it has, or -1 for all, and then their numbers. */
  final int[] byArea;

  /** Whether some area looks at all entities. Those in no other square then have number 0. */
  final boolean takesAll;

  private int[] hashes = new int[16];

  /** By number: one more than the last area that has listed it. */
  private int[] listedBy = new int[16];

  private int count = 1;

  /** Open addressing: a hash in the high half, and its number in the low. */
  private long[] table = new long[64];

  Squares(List<Area> areas, double perUnit) {
    IntStream.Builder lists = IntStream.builder();
    int[] own = new int[MAX_PER_AREA];
    boolean isAnyHuge = false;
    for (int i = 0; i < areas.size(); i++) {
      Area area = areas.get(i);
      int found = area.countSquares(perUnit) > MAX_PER_AREA ? -1 : list(area, perUnit, i + 1, own);
      isAnyHuge |= found < 0;
      lists.add(found);
      for (int at = 0; at < found; at++) {
        lists.add(own[at]);
      }
    }
    byArea = lists.build().toArray();
    takesAll = isAnyHuge;
  }

  private int list(Area area, double perUnit, int mark, int[] own) {
    int found = 0;
    for (long y = floor(area.minY() * perUnit); y <= floor(area.maxY() * perUnit); y++) {
      for (long x = floor(area.minX() * perUnit); x <= floor(area.maxX() * perUnit); x++) {
        int number = add(hashOf((int) x, (int) y));
        if (listedBy[number] != mark) {
          listedBy[number] = mark;
          own[found++] = number;
        }
      }
    }
    return found;
  }

  static int hashAt(double x, double y, double perUnit) {
    return hashOf(floor(x * perUnit), floor(y * perUnit));
  }

  private static int hashOf(int x, int y) {
    long both = (long) y << Integer.SIZE | Integer.toUnsignedLong(x);
    return (int) ((both * Hasher.GOLDEN_GAMMA) >>> Integer.SIZE) | 1;
  }

  private static int floor(double coordinate) {
    return (int) Math.floor(coordinate);
  }

  /** One more than the highest number. */
  int count() {
    return count;
  }

  int hashOf(int number) {
    return hashes[number];
  }

  /** The number of the square with a hash, or 0 if no area touches it. */
  int numberOf(int hash) {
    return (int) table[slotOf(hash)];
  }

  private int slotOf(int hash) {
    int slot = hash >>> Integer.numberOfLeadingZeros(table.length - 1);
    while (table[slot] != 0 && (int) (table[slot] >>> Integer.SIZE) != hash) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  private int add(int hash) {
    int known = numberOf(hash);
    if (known != 0) {
      return known;
    }
    if (count == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * count);
      listedBy = Arrays.copyOf(listedBy, 2 * count);
      table = new long[8 * count];
      IntStream.range(1, count).forEach(this::put);
    }
    hashes[count] = hash;
    put(count);
    return count++;
  }

  private void put(int number) {
    table[slotOf(hashes[number])] = (long) hashes[number] << Integer.SIZE | number;
  }
}
